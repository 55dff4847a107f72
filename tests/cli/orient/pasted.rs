//! What stands around a pasted value, and the advice that a refusal gives.

use glam::{Mat3, Mat4, Quat};

use super::convert;
use crate::{command, finish};

#[track_caller]
fn refusal(value: &str, options: &str) -> String {
    let outcome = finish(command(&format!("orient {options}")).arg(value), "");
    assert_eq!(outcome.status, Some(1), "{value}: {outcome:?}");
    outcome.err
}

#[test]
fn a_name_of_another_convention_is_refused_with_the_form_that_reads_it() {
    for (given, value, advised, to, want) in [
        ("quat", "wxyz=1,0,0,0", "wxyz", "index", "0"),
        ("xyzw", "quatWXYZ = [1, 0, 0, 0]", "wxyz", "index", "0"),
        ("quat", "qwxyz=1,0,0,0", "wxyz", "index", "0"),
        ("quat", "q_w_x_y_z=1,0,0,0", "wxyz", "index", "0"),
        ("quat", "scalar_first=1,0,0,0", "wxyz", "index", "0"),
        ("xyzw", "Quaternion(Vector3(0, 0, 1), PI / 2)", "radians", "index", "2"),
        ("axcodes", "anatomical_orientation=RAI", "axcodes-from", "axcodes", "LPS"),
        ("wxyz", "q_xyzw=0,0,0,1", "xyzw", "index", "0"),
        ("wxyz", "Quat::from_xyzw(0, 0, 0, 1)", "xyzw", "index", "0"),
        ("quat", "axis_angle = 0,0,1,90", "axis", "index", "2"),
        ("axis", "Quaternion(0,0,1,1)", "xyzw", "index", "2"),
        ("itk", "TransformMatrix = 0 0 1 1 0 0 0 -1 0", "itk-columns", "axcodes", "SLA"),
        ("matrix", "TransformMatrix = 0 0 1 1 0 0 0 -1 0", "itk-columns", "axcodes", "SLA"),
        ("axcodes", "AnatomicalOrientation = RAI", "axcodes-from", "axcodes", "LPS"),
        ("matrix", "columns=0,1,0,-1,0,0,0,0,1", "columns", "index", "2"),
        ("columns", "rowMajor=0,1,0,-1,0,0,0,0,1", "rows", "index", "1"),
        ("columns", "Basis(0, 0, 1, 0, 1, 0, -1, 0, 0)", "rows", "godot", "16"),
        ("matrix", "Gf.Matrix3d(0,1,0,-1,0,0,0,0,1)", "columns", "index", "2"),
        ("rows", "direction_lps=1,0,0,0,1,0,0,0,1", "itk", "axcodes", "LPS"),
        ("euler", "z:yaw_rad=1.5708", "radians", "index", "2"),
        ("radians", "z:degrees=0", "euler", "index", "0"),
        ("index", "facedir=3", "luanti", "godot", "16"),
        ("godot", "_r=4", "vox", "index", "0"),
    ] {
        let message = refusal(&format!("{given}:{value}"), "--to index");
        assert!(message.contains(&format!("`{advised}:`")), "{message}");
        assert_eq!(convert(&format!("{advised}:{value}"), &format!("--to {to}")), want, "{value}");
    }
}

#[test]
fn angles_that_are_listed_in_another_order_are_refused() {
    for value in ["zxy:Quaternion.Euler(90, 90, 0)", "xyz:transform.eulerAngles = (90, 90, 0)"] {
        let message = refusal(&format!("euler:{value}"), "--frame y-up-left");
        assert!(message.contains("`euler:zxy:z,x,y`"), "{message}");
    }
    assert_eq!(convert("euler:zxy:0,90,90", "--frame y-up-left --to facing"), "down,east");
    for value in [
        "zxy:Vector3(90, 0, 0)",
        "ZYX:rpy=90,0,0",
        "xyz:ypr=90,0,0",
        "xyz:euler_zyx=90,0,0",
        "xyz:ZYXEuler=90,0,0",
        "xyz:yaw_pitch_roll=90,0,0",
        "zyx:rollPitchYaw=90,0,0",
        "xyz:intrinsic=90,90,0",
        "XYZ:extrinsic_xyz=90,90,0",
    ] {
        assert!(refusal(&format!("euler:{value}"), "--to index").contains("ORDER"), "{value}");
    }
}

/// The matrices are those of USD's own `GetLocalTransformation`.
#[test]
fn the_angles_of_usd_are_x_y_and_z_in_every_order_of_turns() {
    assert_eq!(
        convert("euler:xyz:rotateXYZ = (90, 90, 180)", "--to matrix"),
        "0,-1,0,0,0,1,-1,0,0"
    );
    for (given, advised, followed, want) in [
        ("zyx:rotateZYX", "zyx:z,y,x", "zyx:270,180,90", "0,-1,0,0,0,1,-1,0,0"),
        ("xyz:rotateZXY", "zxy:z,x,y", "zxy:270,90,180", "0,-1,0,0,0,-1,1,0,0"),
    ] {
        let message = refusal(&format!("euler:{given} = (90, 180, 270)"), "--to matrix");
        assert!(message.contains(&format!("`euler:{advised}`")), "{message}");
        assert_eq!(convert(&format!("euler:{followed}"), "--to matrix"), want);
    }
    assert_eq!(convert("euler:XYZ:intrinsic=0,0,90", "--to index"), "2");
}

#[test]
fn a_prime_that_inverts_is_not_taken_for_a_quotation_mark() {
    assert!(refusal("matrix:[0 1 0; -1 0 0; 0 0 1]'", "--to index").contains("transposes"));
    assert_eq!(convert("matrix:'[0 -1 0; 1 0 0; 0 0 1]'", "--to index"), "2");
    assert!(refusal("remap:x=z', y=-x', z=-y'", "--to index").contains("on the left"));
}

#[test]
fn a_call_is_dropped_only_if_it_keeps_its_numbers() {
    for value in [
        "matrix:R = np.array([[0,-1,0],[1,0,0],[0,0,1]])",
        "matrix:transform_matrix = Matrix3d(0,-1,0,1,0,0,0,0,1)",
        "matrix:Rotation.from_matrix(array([[0,-1,0],[1,0,0],[0,0,1]]))",
        "columns:glm::mat3(vec3(0,1,0), vec3(-1,0,0), vec3(0,0,1))",
        "wxyz:Eigen::Quaterniond(1, 0, 0, 1)",
        "xyzw:rotation = Vec4::new(0, 0, 1, 1)",
        "euler:xyz:rpy = Vector3(0, 0, 90)",
        "index:index = 2",
    ] {
        assert_eq!(convert(value, "--to index"), "2", "{value}");
    }
    for value in [
        "matrix:np.transpose([[0,-1,0],[1,0,0],[0,0,1]])",
        "rows:inv(array([[0,-1,0],[1,0,0],[0,0,1]]))",
        "columns:mat3_inverse(0,-1,0,1,0,0,0,0,1)",
        "xyzw:Quaternion.Inverse(new Quaternion(0, 0, 1, 1))",
        "xyzw:0, 0, sin(0), cos(0)",
        "radians:z:np.deg2rad(0)",
    ] {
        assert!(refusal(value, "--to index").contains("the call"), "{value}");
    }
}

#[test]
fn a_shift_of_zero_does_not_flip_a_transform() {
    let turn = Quat::from_rotation_z(90_f32.to_radians());
    let (still, shifted) =
        (Mat4::from_quat(turn), Mat4::from_rotation_translation(turn, glam::Vec3::X));
    assert_eq!(convert(&format!("matrix:{shifted}"), "--to index"), "2");
    for printed in [
        still.to_string(),
        format!("{:?}", still.to_cols_array_2d()),
        "( (0, 1, 0, 0), (-1, 0, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1) )".into(),
        "[\n0,1,0,0,\n-1,0,0,0,\n0,0,1,0,\n0,0,0,1\n]".into(),
    ] {
        let message = refusal(&format!("matrix:{printed}"), "--to index");
        assert!(message.contains("`columns:` or `rows:`"), "{message}");
        assert!(refusal(&format!("itk:{printed}"), "--to index").contains("`itk-columns:`"));
        assert_eq!(convert(&format!("columns:{printed}"), "--to index"), "2");
        assert_eq!(convert(&format!("rows:{printed}"), "--to index"), "1");
    }
    for rows in [
        "array([[0,1,0,0],[-1,0,0,0],[0,0,1,0],[0,0,0,1]])",
        "tensor([[0,1,0,0],\n[-1,0,0,0],\n[0,0,1,0],\n[0,0,0,1]])",
        "[[ 0.  1.  0.  0.]\n [-1.  0.  0.  0.]\n [ 0.  0.  1.  0.]\n [ 0.  0.  0.  1.]]",
        "0 1 0 0\n-1 0 0 0\n0 0 1 0\n0 0 0 1",
        "[0 1 0 0; -1 0 0 0; 0 0 1 0; 0 0 0 1]",
    ] {
        assert_eq!(convert(&format!("matrix:{rows}"), "--to index"), "1", "{rows}");
    }
    assert_eq!(convert(&format!("matrix:{}", Mat4::IDENTITY), "--to index"), "0");
    for value in [
        format!("xyzw:{turn:?}"),
        format!("xyzw:{turn}"),
        format!("columns:{}", Mat3::from_quat(turn)),
    ] {
        assert_eq!(convert(&value, "--to index"), "2", "{value}");
    }
}

#[test]
fn snapping_does_not_take_radians_for_a_few_degrees() {
    for options in ["--snap --to facing", "--to facing"] {
        let message = refusal("euler:xyz:3.1,0.03,-1.6", options);
        assert!(message.contains("`radians:`") && !message.contains("--snap"), "{message}");
    }
    assert_eq!(convert("radians:xyz:3.1,0.03,-1.6", "--snap --to facing"), "west,down");
    for value in ["euler:xyz:0.1,-0.14,0", "euler:xyz:3.1,0.5,-1.6"] {
        assert_eq!(convert(value, "--snap --to index"), "0");
    }
}

#[test]
fn snapping_is_advised_just_where_it_works() {
    for (value, works) in [
        ("matrix:2,0,0,0,1,0,0,0,1", true),
        ("euler:z:80", true),
        ("itk:1,0.1,0,0,1,0", true),
        ("matrix:1,0,0,0,1,0,0,0,0", false),
        ("matrix:1,1,0,1,1,0,0,0,1", false),
        ("itk:1,0,0,1,0,0", false),
        ("axis:0,0,1,1.5", false),
        ("euler:xyz:0,1800,900", false),
    ] {
        assert_eq!(refusal(value, "--to index").contains("--snap"), works, "{value}");
        let snapped = finish(command("orient --snap --to index").arg(value), "");
        assert_eq!(snapped.status == Some(0), works, "{value}");
    }
    assert!(!refusal("euler:xyz:0,1800,900", "--to index").contains("divide"));
}

#[test]
fn other_advice_works_when_it_is_followed() {
    for (value, says, followed) in [
        ("euler:z:pi/2", "`radians:`", "radians:z:pi/2"),
        ("matrix:0,-1,0,7,1,0,0,8,0,0,1,9", "three of four", "matrix:0,-1,0,7;1,0,0,8;0,0,1,9"),
        ("itk:(0,-1,0) (1,0,0) (0,0,1)", "nine numbers alone", "itk:0,1,0,-1,0,0,0,0,1"),
        (
            "rows:0,1,0,0,-1,0,0,0,0,0,1,0,7,8,9,1",
            "the other",
            "columns:0,1,0,0,-1,0,0,0,0,0,1,0,7,8,9,1",
        ),
        ("matrix:mat3(0,1,0,-1,0,0,0,0,1)", "`columns:`", "columns:mat3(0,1,0,-1,0,0,0,0,1)"),
    ] {
        assert!(refusal(value, "--to index").contains(says), "{value}");
        assert_eq!(convert(followed, "--to index"), "2", "{followed}");
    }
    assert!(refusal("axcodes:RAI", "--to quat").contains("matrix, remap, vox, axcodes and itk"));
    for form in ["matrix", "remap", "vox", "axcodes", "itk"] {
        let value = convert("axcodes:RAI", &format!("--to {form}"));
        assert_eq!(convert(&format!("{form}:{value}"), "--to axcodes"), "RAI");
    }
}

#[test]
fn an_axis_map_may_be_equations_in_any_order() {
    for map in ["X=Z;Y=-X;Z=-Y", "z = -y, x = +z, y = -x", "x'=z y'=-x z'=-y"] {
        assert_eq!(convert(&format!("remap:{map}"), "--to remap"), "z,-x,-y");
    }
    for map in ["X=Z;X=-X;Z=-Y", "X=Z;Y=-X", "-X=Z;Y=X;Z=Y", "X=Z;-X;-Y"] {
        assert!(refusal(&format!("remap:{map}"), "--to remap").contains("each of x, y and z"));
    }
}
