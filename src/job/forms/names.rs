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
/// A word with a capital or an underscore is a whole name.
const CONVENTIONS: [(&str, &[Form], &[Form]); 22] = [
    ("wxyz", &[Quat, Xyzw, Axis], &[Wxyz]),
    ("xyzw", &[Wxyz, Axis], &[Xyzw]),
    ("quat quaternion", &[Axis], &[Wxyz, Xyzw]),
    ("angle axisangle", &[Quat, Wxyz, Xyzw], &[Axis, Radians]),
    ("TransformMatrix", &[Matrix, Rows, Columns, Itk], &[ItkColumns]),
    ("AnatomicalOrientation", &[Axcodes], &[AxcodesFrom]),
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

/// Refuses a name in `value` that states another convention than `form`.
pub(super) fn check_conventions(form: Form, value: &str) -> Result<(), FormError> {
    let value = value.chars().filter_map(plain).collect::<String>().replace("::", ".");
    let order = value.split_once(':').filter(|_| form.base() == Euler);
    let order = order.map(|(order, _)| without_assignment(order).trim().to_ascii_lowercase());
    for name in names_in(&value) {
        let words = words_of(name);
        let states = |known: &str| known == name || words.iter().any(|word| word == known);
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
        if let Some(order) = &order
            && let Some(axes) = words.iter().find_map(|word| other_axes(word, order))
        {
            return Err(FormError::OtherAxes { name: quoted(name), axes });
        }
    }
    Ok(())
}

/// The axes whose angles `word` says are listed, if they are not those of `order`.
fn other_axes(word: &str, order: &str) -> Option<&'static str> {
    const ORDERS: [&str; 6] = ["xyz", "xzy", "yxz", "yzx", "zxy", "zyx"];
    let axes = match word {
        // Which axis is the roll's depends on the frame, but no frame has it on z and the pitch on y.
        "rpy" if order == "zyx" => "xyz",
        "ypr" if order == "xyz" => "zyx",
        "vec3" | "vec3f" | "vec3d" | "vector3" | "float3" => "xyz",
        _ => ORDERS.into_iter().find(|&known| known == word)?,
    };
    (axes != order).then_some(axes)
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
