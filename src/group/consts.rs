//! Loops for `const` code, where `for` and `array::from_fn` are not available.

/// `for $index in 0..$end`. The body may `return` but must not `continue`.
macro_rules! const_for {
    ($index:ident in 0..$end:expr => $body:block) => {{
        let mut $index: usize = 0;
        while $index < $end {
            $body
            $index += 1;
        }
    }};
}

/// `array::from_fn`, for an array of `$len` values that are `Copy`.
macro_rules! const_array {
    ($len:expr, |$index:ident| $value:expr) => {{
        let mut array = [{
            let $index: usize = 0;
            $value
        }; $len];
        $crate::group::const_for!($index in 0..$len => { array[$index] = $value; });
        array
    }};
}

pub(crate) use {const_array, const_for};
