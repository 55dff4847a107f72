//! The group laws, and every table against nalgebra's matrix product.

use cuberoll::nalgebra::{Matrix3, Vector3};
use cuberoll::{Axis, Face, MatrixError, Roll, Rotation, Symmetry, tables};

use crate::model::USUAL;
use crate::pairs;

fn matrix(value: impl Into<Matrix3<i32>>) -> Matrix3<i32> {
    value.into()
}

fn normal(face: Face) -> Vector3<i32> {
    face.normal().map(i32::from).into()
}

#[test]
fn an_orientation_is_one_byte() {
    assert_eq!([size_of::<Rotation>(), size_of::<Option<Rotation>>()], [1, 1]);
}

#[test]
fn the_group_laws_hold() {
    for (a, b) in pairs(Rotation::ALL) {
        assert_eq!((a * Rotation::IDENTITY, Rotation::IDENTITY * a), (a, a));
        assert_eq!((a * a.inverse(), a.inverse() * a), (Rotation::IDENTITY, Rotation::IDENTITY));
        assert_eq!(a.then(b), b * a);
        assert_eq!(a.then(Rotation::between(a, b)), b);
        for c in Rotation::ALL {
            assert_eq!((a * b) * c, a * (b * c));
            assert_eq!([a, b, c].iter().product::<Rotation>(), a * b * c);
        }
    }
}

#[test]
fn products_are_matrix_products() {
    for (a, b) in pairs(Rotation::ALL) {
        assert_eq!(matrix(a * b), matrix(a) * matrix(b));
        assert_eq!(matrix(a) == matrix(b), a == b);
    }
    for (a, b) in pairs(Symmetry::ALL) {
        assert_eq!(matrix(a * b), matrix(a) * matrix(b));
        assert_eq!(matrix(a.inverse()), matrix(a).transpose());
        assert_eq!([a, b].into_iter().product::<Symmetry>(), b.then(a));
        assert_eq!(matrix(a).cast::<f64>().determinant(), if a.is_mirrored() { -1.0 } else { 1.0 });
    }
}

#[test]
fn the_tables_follow_from_the_generators() {
    let (east, north) =
        (Matrix3::new(0, 0, 1, 0, 1, 0, -1, 0, 0), Matrix3::new(1, 0, 0, 0, 0, 1, 0, -1, 0));
    let generators = [east, east.transpose(), north, north.transpose()];
    for (i, rotation) in Rotation::ALL.into_iter().enumerate() {
        let m = Matrix3::from_fn(|row, column| i32::from(tables::MATRICES[i][row][column]));
        assert_eq!(m, matrix(rotation));
        for roll in Roll::ALL {
            assert_eq!(
                matrix(tables::TRANSITIONS[i][roll as usize]),
                generators[roll as usize] * m
            );
            assert_eq!(rotation.roll(roll), tables::TRANSITIONS[i][roll as usize]);
            assert_eq!(rotation.roll(roll).roll(roll.inverse()), rotation);
        }
        for face in Face::ALL {
            assert_eq!(m * normal(tables::FACES[i][face as usize]), normal(face));
            assert_eq!(m * normal(face), normal(rotation.position_of(face)));
        }
    }
    for (symmetry, face) in
        Symmetry::ALL.into_iter().flat_map(|symmetry| Face::ALL.map(|face| (symmetry, face)))
    {
        assert_eq!(matrix(symmetry) * normal(face), normal(symmetry.position_of(face)));
        assert_eq!(symmetry.face_at(symmetry.position_of(face)), face);
    }
}

#[test]
fn indices_sort_the_usual_die_by_top_and_south() {
    let poses = Rotation::ALL
        .map(|rotation| USUAL.roll_all(rotation.shortest_rolls()))
        .map(|die| (die.top, die.south));
    assert!(poses.is_sorted_by(|a, b| a < b));
    assert_eq!([poses[0], poses[1], poses[23]], [(1, 2), (1, 3), (6, 5)]);
    for byte in 0..=u8::MAX {
        assert_eq!(Rotation::from_index(byte).map(Rotation::index), (byte < 24).then_some(byte));
        assert_eq!(Symmetry::from_index(byte).map(Symmetry::index), (byte < 48).then_some(byte));
    }
}

#[test]
fn two_adjacent_faces_fix_an_orientation() {
    for (top, south) in pairs(Face::ALL) {
        let shown = Rotation::from_top_and_south(top, south)
            .map(|r| (r.face_at(Face::Top), r.face_at(Face::South)));
        assert_eq!(shown, (top.axis() != south.axis()).then_some((top, south)));
    }
}

#[test]
fn only_signed_permutations_convert() {
    let mut counts = [0; 3];
    for code in 0..3_u32.pow(9) {
        let rows: [[i8; 3]; 3] = std::array::from_fn(|r| {
            std::array::from_fn(|c| (code / 3_u32.pow((3 * r + c) as u32) % 3) as i8 - 1)
        });
        match (Rotation::from_matrix(rows), Symmetry::from_matrix(rows)) {
            (Ok(rotation), Ok(symmetry))
                if rotation.matrix() == rows && symmetry == rotation.into() =>
            {
                counts[0] += 1
            }
            (Err(MatrixError::Mirrored), Ok(symmetry)) if symmetry.matrix() == rows => {
                counts[1] += 1
            }
            (Err(MatrixError::NotAligned), Err(MatrixError::NotAligned)) => counts[2] += 1,
            other => panic!("{rows:?} gave {other:?}"),
        }
    }
    assert_eq!(counts, [24, 24, 19683 - 48]);
    assert_eq!(Symmetry::from_matrix([[i8::MIN; 3]; 3]), Err(MatrixError::NotAligned));
    assert_eq!(Rotation::try_from(Matrix3::<i32>::identity() * 257), Err(MatrixError::NotAligned));
    assert!(
        Rotation::ALL
            .into_iter()
            .all(|rotation| Rotation::try_from(matrix(rotation)) == Ok(rotation))
    );
}

#[test]
fn quarter_turns_are_right_handed_about_world_and_own_axes() {
    for (i, axis) in Axis::ALL.into_iter().enumerate() {
        let unit = |i: usize| Vector3::<i32>::ith(i % 3, 1);
        let quarter = matrix(Rotation::from_quarter_turns(axis, 1));
        assert_eq!((quarter * unit(i), quarter * unit(i + 1)), (unit(i), unit(i + 2)));
        for (rotation, turns) in Rotation::ALL
            .into_iter()
            .flat_map(|r| [i32::MIN, -5, -1, 0, 2, i32::MAX].map(|turns| (r, turns)))
        {
            let turn = quarter.pow(turns.rem_euclid(4) as u32);
            assert_eq!(
                matrix(rotation.turn_about_world_axis(axis, turns)),
                turn * matrix(rotation)
            );
            assert_eq!(matrix(rotation.turn_about_own_axis(axis, turns)), matrix(rotation) * turn);
            assert_eq!(rotation.spin(turns).face_at(Face::Top), rotation.face_at(Face::Top));
        }
    }
}
