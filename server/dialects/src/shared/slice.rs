//! Slices, given by offsets, sizes and strides, and the unit dims that they may drop.

/// For each size, whether a slice with these result dims drops it. Where there is a choice, later dims are dropped.
#[allow(dead_code)]
pub fn dropped_dims(sizes: &[i64], result_dims: &[i64]) -> Option<Vec<bool>> {
    let mut kept = result_dims.iter().peekable();
    let is_dropped =
        |size: &i64| if kept.next_if_eq(&size).is_some() { Some(false) } else { (*size == 1).then_some(true) };
    let dropped = sizes.iter().map(is_dropped).collect();
    if kept.next().is_none() { dropped } else { None }
}
