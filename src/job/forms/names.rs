//! The names that stand before a pasted value, as `R =` and `array(..)` do.
//!
//! A name before `=` only labels its value, so it is dropped unless it states another convention
//! than the form does. A call may compute anything, so it is dropped only if it is known not to.

use super::Form::{self, *};
use super::FormError;
use crate::text::{plain, quoted};

/// Types and constructors that keep their numbers as they are, in lower case and without a size.
const CONTAINERS: &str = "array asarray ndarray tensor list tuple float double half int uint \
    vec dvec vector mat dmat matrix itkmatrix basis transform cframe quat dquat quaternion \
    from_matrix from_quat from_array from_xyzw from_wxyz from_cols from_cols_array from_rows";

const CODES: &[Form] = &[Index, Godot, Luanti, Vox, Mavlink, Roblox];

/// Words that state a convention, the forms that would misread such a value, and those that read it.
/// A word with a capital or an underscore is a whole name. One with a star may be any part of a name.
const CONVENTIONS: [(&str, &[Form], &[Form]); 22] = [
    ("*wxyz *scalarfirst", &[Quat, Xyzw, Axis], &[Wxyz]),
    ("*xyzw *scalarlast", &[Wxyz, Axis], &[Xyzw]),
    ("quat quaternion", &[Axis], &[Wxyz, Xyzw]),
    ("angle axisangle", &[Quat, Wxyz, Xyzw], &[Axis, Radians]),
    ("TransformMatrix", &[Matrix, Rows, Columns, Itk], &[ItkColumns]),
    ("*anatomicalorientation", &[Axcodes], &[AxcodesFrom]),
    ("aff2axcodes", &[AxcodesFrom], &[Axcodes]),
    ("col cols column columns colmajor columnmajor", &[Matrix, Rows], &[Columns]),
    ("col cols column columns colmajor columnmajor", &[Itk], &[ItkColumns]),
    ("row rows rowmajor", &[Columns], &[Rows]),
    ("row rows rowmajor", &[ItkColumns], &[Itk]),
    ("lps itk sitk dicom", &[Matrix, Rows], &[Itk]),
    ("lps", &[Columns], &[ItkColumns]),
    ("ras nifti sform qform", &[Itk], &[Rows]),
    ("ras", &[ItkColumns], &[Columns]),
    ("rad rads radian radians", &[Euler, Axis], &[Radians]),
    ("deg degs degree degrees", &[Radians], &[Euler, Axis]),
    ("godot gridmap", CODES, &[Godot]),
    ("luanti minetest facedir param2", CODES, &[Luanti]),
    ("vox magicavoxel _r", CODES, &[Vox]),
    ("mavlink", CODES, &[Mavlink]),
    ("roblox cframe", CODES, &[Roblox]),
];

const ORDERS: [&str; 6] = ["xyz", "xzy", "yxz", "yzx", "zxy", "zyx"];

/// Refuses a name in `value` that states another convention than `form`.
pub(super) fn check_conventions(form: Form, value: &str) -> Result<(), FormError> {
    let value = value.chars().filter_map(plain).collect::<String>().replace("::", ".");
    let order = value.split_once(':').filter(|_| form.base() == Euler);
    let order = order.map(|(order, _)| without_assignment(order).trim());
    for name in names_in(&value) {
        let words = words_of(name);
        let letters = words.concat();
        let states = |known: &str| match known.strip_prefix('*') {
            Some(part) => letters.contains(part),
            None => known == name || words.iter().any(|word| word == known),
        };
        for (known, misreading, right) in CONVENTIONS {
            if misreading.contains(&form) && !right.contains(&form) && known.split(' ').any(states)
            {
                return Err(FormError::OtherConvention { name: quoted(name), forms: right });
            }
        }
        if name.ends_with("Quaternion.Euler")
            || name.ends_with(".eulerAngles")
            || name.ends_with("localEulerAngles")
        {
            return Err(FormError::UnityAngles(quoted(name)));
        }
        if let Some(order) = order {
            check_order(name, &letters, order)?;
        }
    }
    Ok(())
}

/// Refuses a `name`, made of these `letters`, that gives its angles another `order`.
fn check_order(name: &str, letters: &str, order: &str) -> Result<(), FormError> {
    let has = |parts: &[&str]| parts.iter().any(|part| letters.contains(part));
    if let Some(turns) = ORDERS.into_iter().find(|turns| has(&[&format!("rotate{turns}")]))
        && (turns, order) != ("xyz", "xyz")
    {
        return Err(FormError::UsdAngles { name: quoted(name), turns });
    }
    let is_about_own_axes = order.contains(char::is_uppercase);
    if has(&[if is_about_own_axes { "extrinsic" } else { "intrinsic" }]) {
        return Err(FormError::OtherCase(quoted(name)));
    }
    let order = order.to_ascii_lowercase();
    // Which axis is the roll's depends on the frame, but no frame has it on z and the pitch on y.
    let as_roll_pitch_yaw = match order.as_str() {
        "zyx" if has(&["rpy", "rollpitchyaw"]) => Some("xyz"),
        "xyz" if has(&["ypr", "yawpitchroll"]) => Some("zyx"),
        _ => None,
    };
    let as_vector = has(&["vec3", "vector3", "float3"]).then_some("xyz");
    let as_named = ORDERS.into_iter().find(|axes| has(&[axes]));
    match [as_roll_pitch_yaw, as_vector, as_named].into_iter().flatten().find(|&axes| axes != order)
    {
        Some(axes) => Err(FormError::OtherAxes { name: quoted(name), axes }),
        None => Ok(()),
    }
}

/// Each name that stands before `=` or a bracket.
fn names_in(value: &str) -> impl Iterator<Item = &str> {
    let before = value.match_indices(['=', '(', '[', '{']).map(|(at, _)| value[..at].trim_end());
    before.filter_map(|text| text.rsplit(|c| !is_in_name(c)).next())
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || "_-.".contains(c)
}

/// The words of a name in snake case or camel case, in lower case.
fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphanumeric() { c } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// Refuses a call unless it only holds its numbers, as `np.array`, `Vector3::new` and `Mat4` do.
pub(super) fn check_call(name: &str) -> Result<(), FormError> {
    let lower = name.to_ascii_lowercase();
    let last = lower.trim_end_matches(".new").rsplit('.').next().unwrap_or_default();
    let last = last.trim_start_matches("simd_");
    // Such as the `4x4`, `3d` or `f` after a type.
    let is_size = |rest: &str| rest.chars().all(|c| c.is_ascii_digit() || "xdfah".contains(c));
    if CONTAINERS.split(' ').any(|known| last.strip_prefix(known).is_some_and(is_size)) {
        Ok(())
    } else {
        Err(FormError::UnknownCall(quoted(name)))
    }
}

/// `text` without a leading `NAME=`, unless that names an axis or a part of a quaternion.
pub(super) fn without_assignment(text: &str) -> &str {
    let is_name = |name: &str| {
        name.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && name.chars().all(is_in_name)
            && !matches!(name.to_ascii_lowercase().as_bytes(), [b'w'..=b'z'])
    };
    text.split_once('=')
        .filter(|(name, _)| is_name(name.trim()))
        .map_or(text, |(_, value)| value.trim())
}
