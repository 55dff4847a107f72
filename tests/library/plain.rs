//! Plain arrays and bytes: floats, Euler angles, more numberings, casts, and `Symmetry`'s algebra.

use cuberoll::interop::euler::{self, Order};
use cuberoll::interop::{Frame, axcodes, itk, matrix, mavlink, quaternion, roblox};
use cuberoll::{Axis, MatrixError, Roll, Rotation, Symmetry};
use glam::{DMat3, DQuat, DVec3, EulerRot};

use crate::pairs;

fn from_glam(matrix: DMat3) -> Symmetry {
    matrix::from_rows(matrix.transpose().to_cols_array_2d()).unwrap()
}

#[test]
fn quaternions_and_matrices_are_glams() {
    for turn in Rotation::ALL {
        let xyzw = quaternion::to_xyzw(turn);
        assert_eq!(from_glam(DMat3::from_quat(DQuat::from_array(xyzw))), turn.into());
        assert_eq!(quaternion::from_xyzw(xyzw.map(|part| -3.0 * part as f32)), Ok(turn));
        let nudged =
            DQuat::from_axis_angle(DVec3::new(2.0, -1.0, 2.0) / 3.0, 0.3) * DQuat::from_array(xyzw);
        let nearest = quaternion::nearest_to_xyzw(nudged.to_array()).unwrap();
        assert!(nearest.value == turn && (nearest.angle_radians - 0.3).abs() < 1e-12);
        assert_eq!(quaternion::from_xyzw(nudged.to_array()), Err(MatrixError::NotAligned));
    }
    assert_eq!(quaternion::from_xyzw([0.0; 4]), Err(MatrixError::Singular));
    assert_eq!(quaternion::nearest_to_xyzw([f32::NAN; 4]), Err(MatrixError::NotFinite));
}

#[test]
fn euler_angles_in_every_order_are_glams_and_come_back_in_range() {
    use EulerRot::*;
    let own = [XYZ, XZY, YXZ, YZX, ZXY, ZYX, XYX, XZX, YXY, YZY, ZXZ, ZYZ];
    let world =
        [XYZEx, XZYEx, YXZEx, YZXEx, ZXYEx, ZYXEx, XYXEx, XZXEx, YXYEx, YZYEx, ZXZEx, ZYZEx];
    for theirs in own.into_iter().chain(world) {
        let name = format!("{theirs:?}");
        let name = name.strip_suffix("Ex").map_or(name.clone(), str::to_lowercase);
        let order: Order = name.parse().unwrap();
        assert_eq!(order.to_string(), name);
        let middles = if name[..1] == name[2..] { 0..=2 } else { -1..=1 };
        for turns in (0..64).map(|i| [i % 4 - 1, i / 4 % 4 - 1, i / 16 - 1]) {
            let [a, b, c] = turns.map(|turns| f64::from(90 * turns).to_radians());
            let turn = euler::decode(order, turns);
            assert_eq!(
                Symmetry::from(turn),
                from_glam(DMat3::from_euler(theirs, a, b, c)),
                "{name} {turns:?}"
            );
            let back = euler::encode(order, turn);
            assert!(euler::decode(order, back) == turn && middles.contains(&back[1]));
            assert!(back[2] == 0 || turns[2] != 0 || !middles.contains(&turns[1]));
        }
    }
    assert!(
        ["", "xy", "xxy", "xYz", "xyzx", "abc"].iter().all(|name| name.parse::<Order>().is_err())
    );
}

#[test]
fn itk_mavlink_and_roblox_mean_what_their_systems_do() {
    for symmetry in Symmetry::ALL {
        let rows = itk::encode(symmetry);
        let letter = |axis: usize| {
            (0..3)
                .find_map(|row| {
                    Some(
                        ["RL", "AP", "IS"][row].as_bytes()
                            [[Some(0), None, Some(1)][(rows[row][axis] + 1) as usize]?],
                    )
                })
                .unwrap()
        };
        assert_eq!(axcodes::encode(symmetry).as_bytes(), [0, 1, 2].map(letter));
        assert_eq!(itk::decode(rows), Ok(symmetry));
    }
    let decoded = |decode: fn(u8) -> Result<Rotation, cuberoll::DecodeError>| -> Vec<(u8, u8)> {
        (0..=255).filter_map(|code| Some((code, decode(code).ok()?.index()))).collect()
    };
    assert_eq!(
        decoded(mavlink::decode),
        [
            (0, 0),
            (2, 1),
            (4, 3),
            (6, 2),
            (8, 20),
            (10, 22),
            (12, 23),
            (14, 21),
            (16, 13),
            (18, 12),
            (20, 9),
            (22, 11),
            (24, 16),
            (25, 7),
            (26, 21),
            (27, 22),
            (28, 18),
            (29, 19),
            (30, 17),
            (31, 10),
            (32, 14),
            (33, 5),
            (34, 4),
            (35, 6),
            (36, 8),
            (37, 15)
        ]
    );
    assert_eq!(
        decoded(roblox::decode),
        [
            (2, 0),
            (3, 16),
            (5, 23),
            (6, 7),
            (7, 10),
            (9, 8),
            (10, 9),
            (12, 11),
            (13, 5),
            (14, 1),
            (16, 17),
            (17, 21),
            (20, 3),
            (21, 4),
            (23, 20),
            (24, 19),
            (25, 13),
            (27, 12),
            (28, 14),
            (30, 15),
            (31, 18),
            (32, 2),
            (34, 6),
            (35, 22)
        ]
    );
    for turn in Rotation::ALL {
        assert_eq!(
            [mavlink::decode(mavlink::encode(turn)), roblox::decode(roblox::encode(turn))],
            [Ok(turn); 2]
        );
    }
    assert_eq!([26, 27].map(|code| mavlink::encode(mavlink::decode(code).unwrap())), [14, 10]);
    assert_eq!(mavlink::decode(2), Ok(Rotation::IDENTITY.spin(-1)), "a yaw is to the right");
    assert_eq!(
        roblox::decode(3).unwrap().into_frame(Frame::YUp),
        Rotation::from_quarter_turns(Axis::X, 1)
    );
}

#[test]
fn from_matrix_takes_exactly_the_signed_permutations() {
    let mut found = Vec::new();
    for code in 0..4_u32.pow(9) {
        let entry = |i: u32| {
            [-1, 0, 1, [2, -2, 3, 127, -128][code as usize % 5]][(code >> (2 * i) & 3) as usize]
        };
        let matrix = [0, 3, 6].map(|row| [0, 1, 2].map(|column| entry(row + column)));
        let symmetry = Symmetry::from_matrix(matrix);
        assert_eq!(Rotation::from_matrix(matrix), symmetry.and_then(Rotation::try_from));
        found.extend(symmetry.inspect(|symmetry| assert_eq!(symmetry.matrix(), matrix)));
    }
    found.sort();
    assert_eq!(found, Symmetry::ALL);
}

#[test]
fn a_symmetry_does_what_a_rotation_does() {
    for (a, b) in pairs(Symmetry::ALL) {
        assert_eq!([Symmetry::between(a, b) * a, a.conjugated_by(b) * b], [b, b * a]);
        let turn = Symmetry::from(b.rotation());
        assert_eq!(
            [a * b.rotation(), b.rotation() * a, [a, b].iter().product()],
            [a * turn, turn * a, a * b]
        );
    }
    for a in Symmetry::ALL {
        for exponent in -13..13_i64 {
            let factor = if exponent < 0 { a.inverse() } else { a };
            assert_eq!(
                a.pow(exponent),
                std::iter::repeat_n(factor, exponent.unsigned_abs() as usize).product()
            );
        }
        assert_eq!(
            (1..).find(|&exponent| a.pow(exponent) == Symmetry::IDENTITY),
            Some(a.order().into())
        );
        assert!(Roll::ALL.iter().all(|&roll| a.roll(roll) == Rotation::from(roll) * a));
        for axis in Axis::ALL {
            let quarter = Rotation::from_quarter_turns(axis, -1);
            assert_eq!(
                [a.turn_about_world_axis(axis, 3), a.turn_about_own_axis(axis, 3)],
                [quarter * a, a * quarter]
            );
        }
        assert_eq!(a.spin(1), a.turn_about_world_axis(Axis::Z, 1));
    }
}

#[test]
fn bytes_are_cast_in_place_if_every_one_is_a_value() {
    for byte in 0..=255 {
        let mut bytes = [0, 3, byte, 1];
        let want = Rotation::from_index(byte).ok_or(2);
        assert_eq!(
            Rotation::slice_from_bytes(&bytes).map(|all| all[2]).map_err(|error| error.index()),
            want
        );
        assert_eq!(
            Rotation::slice_from_bytes_mut(&mut bytes)
                .map(|all| all[2])
                .map_err(|error| error.index()),
            want
        );
        assert_eq!(
            Roll::slice_from_bytes(&bytes).ok().map(|all| all[2]),
            Roll::ALL.get(usize::from(byte)).copied()
        );
    }
    let mut bytes = [0, 1];
    Roll::slice_from_bytes_mut(&mut bytes).unwrap()[0] = Roll::South;
    assert_eq!(bytes, [3, 1]);
    assert!(std::ptr::eq(
        Rotation::slice_as_bytes(Rotation::slice_from_bytes(&bytes).unwrap()),
        &bytes[..]
    ));
}
