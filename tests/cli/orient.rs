//! `orient` and `table`.

mod pasted;

use crate::{assert_refused, command, finish, json, output, run};

fn convert(value: &str, options: &str) -> String {
    let outcome = finish(command(&format!("orient {options}")).arg(value), "");
    assert_eq!(outcome.status, Some(0), "{value}: {outcome:?}");
    outcome.out.trim_end().to_owned()
}

#[test]
fn every_form_reads_back() {
    for (index, frame) in (0..24).zip(["z-up", "y-up", "y-up-left", "ned"].into_iter().cycle()) {
        let described = convert(&format!("index:{index}"), &format!("--frame {frame}"));
        assert_eq!(described.lines().count(), if index == 0 { 16 } else { 17 });
        for line in described.lines().take(10).chain(described.lines().rev().take(4)) {
            let (form, value) = line.split_once(' ').unwrap_or((line, ""));
            assert_eq!(
                convert(&format!("{form}:{value}"), &format!("--frame {frame} --to index")),
                index.to_string(),
                "{line}"
            );
        }
    }
    let die = "--die a,a,b,a,a,c";
    assert_eq!(
        convert(
            &format!("faces:{}", convert("index:0", &format!("{die} --to faces"))),
            &format!("{die} --to index")
        ),
        "0"
    );
}

#[test]
fn numbers_meet_axes_of_their_own_only_in_a_known_frame() {
    let numbers = ["matrix:1,0,0,0,1,0,0,0,1", "quat:0,0,0,1", "euler:z:0", "remap:x,y,z"];
    for (number, own) in numbers.into_iter().flat_map(|number| {
        ["godot:0", "luanti:0", "cubing:x", "roblox:2", "mavlink:0"].map(|own| (number, own))
    }) {
        let form = |value: &'static str| value.split_once(':').unwrap().0;
        for args in [
            format!("{number} --to {}", form(own)),
            format!("{own} --to {}", form(number)),
            format!("{own} {number} --to index"),
        ] {
            assert_refused(&format!("orient {args}"), "", 1, "--frame");
            assert_eq!(run(&format!("orient {args} --frame rdf"), "").status, Some(0), "{args}");
        }
    }
    assert_eq!(
        ["y-up", "z-up"]
            .map(|frame| convert("quat:0,1,0,1", &format!("--frame {frame} --to godot"))),
        ["16", "3"]
    );
    let listed = run("orient godot:16 --json", "");
    assert!(
        listed.out.contains("luanti")
            && !listed.out.contains("quat")
            && !listed.out.contains("axis")
    );
    assert!(listed.err.contains("--frame"));
    for frame in ["EWU", "EN", "XYZ", "RUS"] {
        assert_refused(&format!("orient index:1 --frame {frame}"), "", 2, "FLU");
    }
}

/// Each row of the docs' table, with a value whose meaning that tool's docs or source state.
#[test]
fn every_tool_means_what_it_says() {
    const LEFT: &str = "west,up";
    const RIGHT: &str = "east,up";
    for (tool, value, options, want) in [
        ("scipy: 90 degrees about z", "xyzw:[0, 0, 0.70710678, 0.70710678]", "--to facing", LEFT),
        ("scipy", "radians:xyz:0,0,1.57079633", "--to remap", "-y,x,z"),
        (
            "Blender: 90 degrees about y",
            "wxyz:Quaternion((0.7071068, 0.0, 0.7071068, 0.0))",
            "--to rolls",
            "E",
        ),
        (
            "Unity: forward to right",
            "xyzw:new Quaternion(0, 0.7071, 0, 0.7071)",
            "--frame y-up-left --to facing",
            RIGHT,
        ),
        (
            "Unity: Euler(90, 90, 0) looks down",
            "euler:zxy:0,90,90",
            "--frame y-up-left --to facing",
            "down,east",
        ),
        (
            "Unity: forward is the third column",
            "columns:0,0,-1,0,0,1,0,0,1,0,0,0,0,0,0,1",
            "--frame y-up-left --to facing",
            RIGHT,
        ),
        (
            "Godot 3, saved",
            "matrix:Transform( 0, 0, 1, 0, 1, 0, -1, 0, 0, 0, 0, 0 )",
            "--to godot",
            "16",
        ),
        (
            "Godot 3, printed",
            "rows:((0, 0, 1), (0, 1, 0), (-1, 0, 0))",
            "--frame y-up --to godot",
            "16",
        ),
        ("Godot 4, saved", "matrix:Basis(0, 0, 1, 0, 1, 0, -1, 0, 0)", "--to facing", LEFT),
        (
            "Godot 4, printed",
            "matrix:[X: (0, 0, -1), Y: (0, 1, 0), Z: (1, 0, 0)]",
            "--to facing",
            LEFT,
        ),
        (
            "glTF: anticlockwise about y",
            "xyzw:[0, 0.7071, 0, 0.7071]",
            "--frame y-up --to facing",
            LEFT,
        ),
        ("glTF", "columns:[0,0,-1,0,0,1,0,0,1,0,0,0,0,0,0,1]", "--frame y-up --to facing", LEFT),
        (
            "ROS: yaw is to the left",
            "xyzw:x: 0\ny: 0\nz: 0.7071\nw: 0.7071",
            "--frame flu --to facing",
            LEFT,
        ),
        (
            "ROS: pitch is nose down",
            "radians:xyz:0,pi/2,0",
            "--frame flu --to facing",
            "down,north",
        ),
        ("ROS to MAVLink's ROLL_180", "radians:xyz:pi,0,0", "--frame flu --to mavlink", "8"),
        ("MAVLink: yaw is to the right", "mavlink:ROTATION_YAW_90", "--to facing", RIGHT),
        ("a camera: z goes to x", "rows:0,0,1,0,1,0,-1,0,0", "--frame rdf --to facing", RIGHT),
        (
            "Linux: x' = -y",
            "rows:mount-matrix = \"0\", \"-1\", \"0\", \"1\", \"0\", \"0\", \"0\", \"0\", \"1\";",
            "--to remap",
            "-y,x,z",
        ),
        ("BNO055: 90 degrees about z, in 2^14ths", "wxyz:11585,0,0,11585", "--to facing", LEFT),
        ("BNO055: the axis map 0x12", "remap:X=Z;Y=X;Z=Y", "--to remap", "z,x,y"),
        ("BNO055: the axis map 0x06", "remap:Y=Y;X=Z;Z=X", "--to remap", "z,y,x"),
        (
            "USD: the row vector x goes to y",
            "columns:( (0, 1, 0, 0), (-1, 0, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1) )",
            "--to facing",
            LEFT,
        ),
        (
            "USD: the real part is first",
            "wxyz:(0.7071, 0, 0.7071, 0)",
            "--frame y-up --to facing",
            LEFT,
        ),
        ("USD: rotateXYZ turns about x first", "euler:xyz:(90, 0, 90)", "--to facing", "up,east"),
        ("a driver: upside down", "remap:x,-y,-z", "--frame frd --to mavlink", "8"),
        (
            "LDraw: up is -y, and goes to -z",
            "rows:1 0 0 0 0 -1 0 1 0",
            "--frame rdf --to facing",
            "up,south",
        ),
        ("Minecraft: y=90 faces east", "euler:xyz:0,-90,0", "--frame y-up --to facing", RIGHT),
        (
            "Minecraft: x=90 and then z=90",
            "euler:xyz:-90,0,-90",
            "--frame y-up --to facing",
            "west,north",
        ),
        ("NRRD in LPS", "itk-columns:none (-1,0,0) (0,-1,0) (0,0,1)", "--to axcodes", "RAS"),
        ("NRRD in RAS", "columns:(0,1,0) (0,0,1) (1,0,0)", "--to axcodes", "ASR"),
        (
            "MetaImage",
            "itk-columns:TransformMatrix = 0 1 0 0 0 1 1 0 0",
            "--to axcodes-from",
            "AIR",
        ),
        ("MetaImage", "axcodes-from:AnatomicalOrientation = RAI", "--to itk", "1,0,0,0,1,0,0,0,1"),
        ("SimpleITK", "itk:(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0)", "--to axcodes", "LPS"),
        ("DICOM: a coronal slice", "itk:1\\0\\0\\0\\0\\-1", "--to axcodes", "LIP"),
        (
            "nibabel's own example",
            "rows:[[0,1,0,10],[-1,0,0,20],[0,0,1,30],[0,0,0,1]]",
            "--to axcodes",
            "PRS",
        ),
    ] {
        assert_eq!(convert(value, options), want, "{tool}");
    }
    assert_eq!(
        output("orient columns:0,1,0,0,0,1,1,0,0 remap:-x,y,z --to axcodes", ""),
        "ASL\n",
        "NRRD in LAS"
    );
}

#[test]
fn snapping_is_asked_for_and_reported() {
    assert_refused("orient quat:0,0,1,2", "", 1, "--snap");
    let outcome = run("orient quat:0,0,1e300,2e300 --snap --to index", "");
    assert!(outcome.out == "2\n" && outcome.err.contains("36.87 degrees"), "{outcome:?}");
    assert_eq!(convert("matrix:1,-1,0,1,1,0,0,0,1", "--snap --to index"), "0", "a tie");
    assert_eq!(
        convert("matrix:[[-2,0.1,0],[0,3,0],[0,0,1]]", "--snap --to axcodes"),
        "LAS",
        "a mirror stays one"
    );
    for value in [
        "quat:0,0,0,0",
        "quat:nan,0,0,1",
        "matrix:1,0,0",
        "matrix:0,0,0,0,0,0,0,0,0",
        "index:24",
        "luanti:256",
        "faces:top=1",
        "cubing:R",
    ] {
        assert_refused(&format!("orient {value} --snap"), "", 1, value);
    }
}

#[test]
fn a_mirror_image_has_only_some_forms() {
    assert_refused("orient vox:20 --to quat", "", 1, "mirror");
    let described = json("orient axcodes:RAI --json", "");
    assert!(
        described["mirrored"] == true
            && described["faces"].is_null()
            && described["rotation"]["angle"] == 180
    );
}

#[test]
fn the_table_agrees_with_orient_and_keeps_labels_as_text() {
    for (index, row) in
        json("table --format json --frame y-up", "").as_array().unwrap().iter().enumerate()
    {
        let mut described = json(&format!("orient index:{index} --json --frame y-up"), "");
        described["next"] = row["next"].clone();
        assert_eq!(row, &described);
        assert_eq!(
            convert(&format!("rolls:{}N", row["rolls"].as_str().unwrap()), "--to index"),
            row["next"]["north"].to_string()
        );
    }
    let csv = output("table --format csv --die @a,+b,-1,\"d\",-e,f", "");
    assert!(
        csv.lines().nth(1).unwrap().contains(r#",'@a,'+b,-1,"""d""",'-e,f,"xyz:0,0,0","#),
        "{csv}"
    );
}

#[test]
fn values_are_read_as_their_tools_print_them() {
    for value in [
        "matrix:0, 0, 1; −1, 0, 0; 0, −1, 0",
        "matrix:tensor([[ 0.,  0.,  1.],\n        [-1.,  0.,  0.],\n        [ 0., -1.,  0.]], device='cuda:0', dtype=torch.float16)",
        "matrix:[[np.float64(0.0), 0, 1, 7], [-1, 0, 0, 8], [0, -1, 0, np.int64(9)]]",
        "matrix:[[ 0.  0.  1.\n   7.]\n [-1.  0.  0.\n   8.]\n [ 0. -1.  0.\n   9.]]",
        "matrix:<Matrix 4x4 (0, 0, 1, 7)\n (-1, 0, 0, 8)\n (0, -1, 0, 9)\n (0, 0, 0, 1)>",
        "radians:yx:M_PI / 2, -pi/2",
        "radians:-1,1,-1, 2*np.pi/3",
        "remap:(+Z, -X, -Y)",
        "facing:Up=\"Right\" Forward=\"Down\"",
        "matrix:{0,-1,0,0, 0,0,-1,0, 1,0,0,0, 7,8,9,1}",
        "matrix:Transform3D(0, 1, 0, 0, 0, 1, 1, 0, 0, 3, 0, 5)",
        "matrix:CFrame.new(3, 0, 5, 0, 1, 0, 0, 0, 1, 1, 0, 0)",
        "quat:<Quaternion (w=0.5000, x=-0.5000, y=0.5000, z=-0.5000)>",
        "quat:{\"z\": -1, \"y\": 1, \"X\": -1, \"w\": 1}",
        "euler:yx:90,-90",
        "euler:XY:[270 450]",
        "axis:(-2, 2, -2), 120",
        "itk:0\\1\\0\\0\\0\\-1",
        "axcodes:('P', 'I', 'R')",
        "faces:up=2,front=3",
    ] {
        assert_eq!(convert(value, "--to index"), "5", "{value}");
    }
    for (value, says) in [
        ("matrix:1,0,0,0,1,0,0,0,1,0,0,0", "mark the rows"),
        ("matrix:1,0,0;0,1,0;0,0,1;0,0,0", "mark the rows"),
        ("matrix:1,0,0,0,0,1,0,0,0,0,1,0,0,0,5,0", "0 0 0 1"),
        ("matrix:mat3(1,0,0,0,1,0,0,0,1)", "by columns"),
        ("matrix:[X:(1,0,0),Z:(0,1,0),Y:(0,0,1)]", "X, Y and Z"),
        ("matrix:1,0,0,0,1,0,0,0,l", "`l`"),
        ("quat:w=1,x=0,y=0,y=0", "named parts"),
        ("euler:z:45", "--snap"),
        ("euler:xYz:0,0,0", "ORDER"),
        ("euler:xyz:0,0", "each axis"),
        ("axis:0,0,0,90", "length 0"),
        ("mavlink:1", "quarter turns"),
        ("euler:xyz:0,1800,900", "tenths"),
        ("radians:z:90", "720 degrees"),
        ("euler:z:pi", "`radians:`"),
        ("remap:x,x,z", "each of x, y and z"),
        ("facing:up,down", "right angles"),
        ("facing:front,up", "disagree"),
    ] {
        assert_refused(&format!("orient {value}"), "", 1, says);
    }
    assert_refused("orient index:1 --to axis", "", 2, "axis");
}

#[test]
fn values_compose_in_time_order_and_only_their_product_is_snapped() {
    assert_eq!(output("orient rolls:E euler:x:-80 --snap --to rolls", ""), "EN\n");
    assert_eq!(output("orient rolls:E rolls:N --inverse --to rolls", ""), "SW\n");
    assert_eq!(output("orient rolls:E --to euler --euler ZYZ", ""), "ZYZ:0,90,0\n");
    assert_eq!(output("orient euler:z:45 euler:z:45 --to index", ""), "2\n");
    assert_eq!(output("orient euler:z:40 euler:z:40 --snap --to index", ""), "2\n");
    assert_eq!(
        output("orient euler:z:40 matrix:9,0,0,0,1,0,0,0,1 euler:z:20 --snap --to index", ""),
        "2\n"
    );
    assert!(run("orient matrix:1,0,0,0,0,1,0,0,0,0,1,0,5,0,0,1", "").err.contains("by columns"));
    let mirrored = output("orient axcodes:RAI", "");
    let (own, rotation) = mirrored.split_once("The rotation alone").unwrap();
    assert!(own.contains("itk      -1,0,0,0,-1,0,0,0,-1\n") && rotation.contains("axcodes  LAI"));
}

#[test]
fn the_order_of_numbers_is_named_and_a_lookalike_is_refused() {
    let gltf = "[0,1,0,0,-1,0,0,0,0,0,1,0,0,0,0,1]";
    let nrrd = "(0,0,1) (1,0,0) (0,-1,0)";
    for (value, to, want) in [
        ("wxyz:Quaternion(1.0, 0.0, 0.0, 0.0)".to_owned(), "index", "0"),
        ("xyzw:Quaternion(0, 0, 0, 1)".to_owned(), "index", "0"),
        ("quat:array([0., 0., 0., 1.])".to_owned(), "index", "0"),
        ("wxyz:x=0,y=0,z=0,w=1".to_owned(), "index", "0"),
        (format!("columns:{gltf}"), "index", "2"),
        (format!("rows:{gltf}"), "index", "1"),
        (format!("itk-columns:{nrrd}"), "axcodes", "SLA"),
        ("radians:z:1.5708".to_owned(), "index", "2"),
        ("matrix:Basis(0, 0, 1, 0, 1, 0, -1, 0, 0)".to_owned(), "godot", "16"),
        (
            "matrix:[X: (0, 0, -1), Y: (0, 1, 0), Z: (1, 0, 0), O: (3, 0, 5)]".to_owned(),
            "godot",
            "16",
        ),
        ("mavlink:rotation_yaw_90".to_owned(), "mavlink", "2"),
        ("mavlink:ROTATION_ROLL_90_YAW_270".to_owned(), "mavlink", "37"),
        ("roblox:0x20".to_owned(), "roblox", "32"),
    ] {
        let outcome = finish(command(&format!("orient --to {to}")).arg(&value), "");
        assert_eq!(outcome.out.trim_end(), want, "{value}: {outcome:?}");
        assert_eq!(outcome.err, "", "{value}");
    }
    for (value, says) in [
        ("quat:Quaternion(1.0, 0.0, 0.0, 0.0)", "`wxyz:` or `xyzw:`"),
        (&format!("matrix:{gltf}"), "`columns:` or `rows:`"),
        ("matrix:simd_float3x3([[0,1,0],[-1,0,0],[0,0,1]])", "`columns:` or `rows:`"),
        ("matrix:(1, 0, 0, 0, 1, 0, 0, 0, 1)", "`itk:` or `rows:`"),
        (&format!("itk:{nrrd}"), "`itk-columns:`"),
        ("euler:zyx:3.14,0,1.57", "`radians:`"),
        ("axis:0,0,1,1.5708", "`radians:`"),
    ] {
        let outcome = finish(command("orient --snap --to axcodes").arg(value), "");
        assert!(outcome.status == Some(1) && outcome.err.contains(says), "{value}: {outcome:?}");
    }
    assert_eq!(
        convert("quat:Quaternion(0.5, 0.5, 0.5, 0.5)", "--to index"),
        "18",
        "both readings agree"
    );
    assert_refused("orient euler:z:1.5708", "", 1, "radians:");
    assert_refused("orient columns:1,0,0,7,0,1,0,8,0,0,1,9,0,0,0,1", "", 1, "");
    assert_eq!(
        finish(command("orient rolls:E --to faces --die").arg("1 2 4 8 16 32"), "").out,
        "top=8,south=2\n"
    );
}

#[test]
fn every_named_order_reads_back() {
    for index in 0..24 {
        for form in [
            "wxyz",
            "xyzw",
            "rows",
            "columns",
            "itk-columns",
            "radians",
            "remap",
            "facing",
            "axcodes-from",
        ] {
            let value = convert(&format!("index:{index}"), &format!("--frame y-up --to {form}"));
            assert_eq!(
                convert(&format!("{form}:{value}"), "--frame y-up --to index"),
                index.to_string()
            );
        }
    }
}
