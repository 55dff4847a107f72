//! Floats: exact conversions, and the nearest orientation.

use std::f64::consts::FRAC_PI_4;

use cuberoll::interop::{Frame, godot};
use cuberoll::nalgebra::{Matrix3, Point3, Quaternion, Rotation3, Unit, UnitQuaternion, Vector3};
use cuberoll::{MatrixError, Rotation, Symmetry};
use rand::RngExt;

use crate::model;

#[test]
fn every_rotation_goes_there_and_back() {
    for rotation in Rotation::ALL {
        assert_eq!(Matrix3::<f32>::from(rotation).try_into(), Ok(rotation));
        assert_eq!(Rotation3::<f32>::from(rotation).try_into(), Ok(rotation));
        assert_eq!(Rotation3::<f64>::from(rotation).try_into(), Ok(rotation));
        assert_eq!(UnitQuaternion::<f32>::from(rotation).try_into(), Ok(rotation));
        let quaternion = UnitQuaternion::<f64>::from(rotation);
        assert_eq!(quaternion.try_into(), Ok(rotation));
        assert!(
            [quaternion.w, quaternion.i, quaternion.j, quaternion.k]
                .into_iter()
                .find(|&x| x != 0.0)
                .unwrap()
                > 0.0
        );

        let axis = Vector3::from(rotation.axis().unwrap_or([0, 0, 1]).map(f64::from));
        let by_axis = Rotation3::from_axis_angle(
            &Unit::new_normalize(axis),
            f64::from(rotation.angle_degrees()).to_radians(),
        );
        assert_eq!(by_axis.try_into(), Ok(rotation));

        let (vector, point) = (Vector3::new(1, 2, 3), Point3::new(0.5, 1.5, -2.0));
        assert_eq!(rotation * vector, Matrix3::<i32>::from(rotation) * vector);
        assert_eq!(rotation * point, Rotation3::<f64>::from(rotation) * point);
    }
}

#[test]
fn exact_conversion_does_not_snap() {
    let nudged = |by: f64| Rotation::try_from(Matrix3::identity().add_scalar(by));
    assert_eq!(
        [nudged(9e-5), nudged(2e-4), nudged(f64::NAN)],
        [Ok(Rotation::IDENTITY), Err(MatrixError::NotAligned), Err(MatrixError::NotFinite)]
    );
    assert_eq!(Rotation::try_from(-Matrix3::<f64>::identity()), Err(MatrixError::Mirrored));
}

#[test]
fn nearest_has_the_least_angle_at_any_scale() {
    let mut rng = model::rng(3);
    for scale in [1.0, 1e-200, 0.1, 1e200].into_iter().cycle().take(2000) {
        let input = UnitQuaternion::from_quaternion(Quaternion::from(
            [0; 4].map(|_| rng.random_range(-1.0..1.0)),
        ));
        let angle = |rotation: Rotation| input.angle_to(&rotation.into());
        let want = Rotation::ALL
            .into_iter()
            .min_by(|&a, &b| f64::total_cmp(&angle(a), &angle(b)))
            .unwrap();
        let matrix: Matrix3<f64> = Matrix3::from(input) * scale;
        let found = Rotation::nearest(matrix).unwrap();
        assert_eq!(found.value, want);
        assert!((found.angle_radians - angle(want)).abs() < 1e-6);

        let mirrored = Symmetry::nearest(matrix * Matrix3::<f64>::from(Symmetry::MIRROR)).unwrap();
        assert_eq!(mirrored.value, Symmetry::new(want, true));
        assert!((mirrored.angle_radians - angle(want)).abs() < 1e-6);
    }
}

#[test]
fn nearest_breaks_ties_and_refuses_nonsense() {
    for sign in [1.0, -1.0] {
        let halfway = Rotation3::from_axis_angle(&Vector3::z_axis(), sign * FRAC_PI_4);
        assert_eq!(Rotation::nearest(halfway).unwrap().value, Rotation::IDENTITY);
    }
    let refusal = |matrix: Matrix3<f64>| Rotation::nearest(matrix).unwrap_err();
    assert_eq!(refusal(Matrix3::repeat(f64::NAN)), MatrixError::NotFinite);
    assert_eq!(refusal(Matrix3::zeros()), MatrixError::Singular);
    assert_eq!(
        refusal(Matrix3::new(1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0)),
        MatrixError::Singular
    );
    assert_eq!(refusal(-Matrix3::identity()), MatrixError::Mirrored);
}

#[test]
fn fifty_five_degrees_about_godots_y_is_16() {
    let turn = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), 55_f32.to_radians());
    assert_eq!(godot::encode(Rotation::nearest(turn).unwrap().value.out_of_frame(Frame::YUp)), 16);
}

#[test]
fn nearest_ignores_the_length_of_each_column_and_measures_what_it_chose() {
    let mut rng = model::rng(4);
    for _ in 0..2000 {
        let matrix = Matrix3::<f64>::from_fn(|_, _| rng.random_range(-1.0..1.0));
        let unit = Matrix3::from_columns(&[0, 1, 2].map(|i| matrix.column(i).normalize()));
        let svd = unit.svd(true, true);
        let turn = svd.u.unwrap() * svd.v_t.unwrap();
        let cosine = |symmetry: Symmetry| (Matrix3::<f64>::from(symmetry).dot(&turn) - 1.0) / 2.0;
        let alike = Rotation::ALL.map(|rotation| Symmetry::new(rotation, unit.determinant() < 0.0));
        let want = alike.into_iter().max_by(|&a, &b| cosine(a).total_cmp(&cosine(b))).unwrap();
        for sizes in [[1.0, 1.0, 1.0], [1.0, 1.0, 5.0], [1e200, 1e-200, 1.0]] {
            let found = Symmetry::nearest(matrix * Matrix3::from_diagonal(&sizes.into())).unwrap();
            assert_eq!(found.value, want);
            assert!((found.angle_radians - cosine(want).acos()).abs() < 1e-7);
        }
    }
    let stretched = Matrix3::from_diagonal(&Vector3::new(1e13, -1.0, -1.0));
    assert_eq!(
        Rotation::nearest(stretched).unwrap().value.matrix(),
        [[1, 0, 0], [0, -1, 0], [0, 0, -1]]
    );
}
