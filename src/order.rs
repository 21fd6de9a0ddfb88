//! Sorting that compiles small. The standard routines add 2 kB of download for each type and comparison, so they
//! are kept for `u32` alone.

/// Heapsort: n log n at worst, with no allocation. Equal items may change places.
pub(crate) fn sort<T>(items: &mut [T], is_before: impl Fn(&T, &T) -> bool) {
    let count = items.len();
    // Past `count`, a round builds the heap. The others move its largest item behind it.
    for round in (0..count + count / 2).rev() {
        let (mut node, end) = if round >= count { (round - count, count) } else { (0, round) };
        if round < count {
            items.swap(0, end);
        }
        while 2 * node + 1 < end {
            let left = 2 * node + 1;
            let child = left + usize::from(left + 1 < end && is_before(&items[left], &items[left + 1]));
            if !is_before(&items[node], &items[child]) {
                break;
            }
            items.swap(node, child);
            node = child;
        }
    }
}

/// Puts the half of the items with the lower keys first, by Hoare's selection. Its rounds are bounded, so an order
/// that was built to defeat it gets a rougher split and no more time.
pub(crate) fn halve<T>(items: &mut [T], key: impl Fn(&T) -> f64) {
    let (middle, mut low, mut high) = (items.len() / 2, 0, items.len());
    for _ in 0..32 {
        if high - low < 2 {
            return;
        }
        // Below the pivot up to `below`, equal to it up to `next`, and above it from `above`.
        let (pivot, mut below, mut next, mut above) = (key(&items[low.midpoint(high)]), low, low, high);
        while next < above {
            let own = key(&items[next]);
            if own > pivot {
                above -= 1;
                items.swap(next, above);
            } else {
                items.swap(next, if own < pivot { below } else { next });
                (below, next) = (below + usize::from(own < pivot), next + 1);
            }
        }
        (low, high) = if middle < below {
            (low, below)
        } else if middle >= above {
            (above, high)
        } else {
            return;
        };
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use crate::geometry::arbitrary::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn it_agrees_with_the_standard_sort(mut items in vec(0..30u8, 0..70)) {
            let mut expected = items.clone();
            expected.sort_unstable();
            super::sort(&mut items, u8::lt);
            prop_assert_eq!(items, expected);
        }

        #[test]
        fn nothing_in_the_first_half_is_above_anything_in_the_second(mut items in vec(0..30u8, 2..70)) {
            super::halve(&mut items, |&item| item.into());
            let (first, second) = items.split_at(items.len() / 2);
            prop_assert!(first.iter().max() <= second.iter().min());
        }
    }
}
