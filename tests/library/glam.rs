//! glam's own arithmetic agrees with every conversion.

use cuberoll::voxel::Placement;
use cuberoll::{MatrixError, Motion, Rotation, Symmetry};
use glam::{
    Affine3, Affine3A, DAffine3, DMat3, DMat4, DQuat, DVec3, IVec3, Mat3, Mat4, Quat, Vec3, Vec3A,
};

use crate::pairs;

#[test]
fn every_symmetry_moves_vectors_as_its_conversions_do() {
    let vector = Vec3::new(1.0, 2.0, 3.0);
    for turn in Symmetry::ALL {
        assert_eq!(Mat3::from(turn) * vector, turn * vector);
        assert_eq!((turn * IVec3::new(1, 2, 3)).as_vec3(), turn * vector);
        assert_eq!(DMat3::from(turn).try_into(), Ok(turn));
        assert_eq!(Rotation::try_from(Mat3::from(turn)), turn.try_into());
    }
    for turn in Rotation::ALL {
        assert!((Quat::from(turn) * vector).abs_diff_eq(turn * vector, 1e-5));
        assert_eq!(Quat::from_mat3(&turn.into()).try_into(), Ok(turn));
        assert_eq!((-DQuat::from(turn)).try_into(), Ok(turn));
    }
    assert_eq!(Rotation::try_from(Quat::from_rotation_x(1.0)), Err(MatrixError::NotAligned));
}

#[test]
fn a_placement_takes_the_points_of_a_cell_to_those_of_its_image() {
    let cell = IVec3::new(4, -5, 0);
    let inside = cell.as_vec3() + Vec3::new(0.25, 0.5, 0.125);
    for (turn, other) in pairs(Symmetry::ALL) {
        let (placed, parent) =
            (Placement::new(turn, [7, -20, 300]), Placement::new(other, [1, 2, 3]));
        let image = placed * inside;
        assert_eq!(image.floor().as_ivec3(), placed * cell);
        assert_eq!((placed * cell).to_array(), placed.apply(cell.to_array()));
        let images = [
            Affine3::from(placed).transform_point3(inside),
            Affine3A::from(placed).transform_point3(inside),
            Mat4::from(placed).transform_point3(inside),
            DAffine3::from(placed).transform_point3(inside.into()).as_vec3(),
            DMat4::from(placed).transform_point3(inside.into()).as_vec3(),
            (placed * Vec3A::from(inside)).into(),
            (placed * DVec3::from(inside)).as_vec3(),
        ];
        assert_eq!(images, [image; 7]);
        assert_eq!(
            (Affine3A::from(parent) * Affine3A::from(placed)).try_into(),
            Ok(parent * placed)
        );
        assert_eq!(Affine3::from(placed).inverse().try_into(), Ok(placed.inverse()));
    }
}

#[test]
fn a_motion_moves_points_as_its_transform_does() {
    let point = IVec3::new(4, -5, 0);
    for turn in Rotation::ALL {
        let motion = Motion::new(turn, [7, -20, 300]);
        let theirs = Affine3A::from_rotation_translation(turn.into(), Vec3::new(7.0, -20.0, 300.0));
        assert_eq!(theirs.try_into(), Ok(motion));
        assert_eq!((motion * point).as_vec3(), motion * point.as_vec3());
        assert_eq!(Mat4::from(motion).transform_point3(point.as_vec3()), motion * point.as_vec3());
    }
}

#[test]
fn a_transform_off_the_grid_is_refused() {
    let shifted = |x: f64| Placement::try_from(DAffine3::from_translation(DVec3::new(x, 0.0, 0.0)));
    assert_eq!(shifted(-2_147_483_648.0).map(Placement::offset), Ok([i32::MIN, 0, 0]));
    assert_eq!(shifted(2.999_999).map(Placement::offset), Ok([3, 0, 0]));
    assert_eq!([0.5, 2_147_483_648.0].map(shifted), [Err(MatrixError::OffGrid); 2]);
    assert_eq!(shifted(f64::NAN), Err(MatrixError::NotFinite));
    let scaled = |x: f32| Affine3A::from_scale(Vec3::new(x, 1.0, 1.0));
    assert_eq!(Placement::try_from(scaled(2.0)), Err(MatrixError::NotAligned));
    assert_eq!(Motion::try_from(scaled(-1.0)), Err(MatrixError::Mirrored));
}
