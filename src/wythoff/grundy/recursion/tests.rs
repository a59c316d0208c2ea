//! Whole windows against the greedy rule. Single answers would hide a broken certificate: a wrong
//! state mostly heals before it reaches the middle of its window.

use super::*;
use crate::budget::Budget;

const ROWS: usize = 400_000;

/// For each value, the column in which each row has it, and the rows of its points.
fn greedy(values: usize) -> Vec<(Vec<usize>, Vec<usize>)> {
    let mut layers: Vec<(Vec<usize>, Vec<usize>)> = Vec::new();
    for _ in 0..values {
        let (mut partners, mut rows) = (vec![usize::MAX; 2 * ROWS], Vec::new());
        let (mut is_used, mut first_unused) = (vec![false; ROWS], 0);
        for row in 0..ROWS {
            if partners[row] != usize::MAX {
                continue;
            }
            let is_free = |&diagonal: &usize| {
                let is_lower = layers.iter().any(|layer| layer.0[row] == row + diagonal);
                !is_used[diagonal] && partners[row + diagonal] == usize::MAX && !is_lower
            };
            let diagonal = (first_unused..).find(is_free).unwrap();
            (partners[row], partners[row + diagonal], is_used[diagonal]) =
                (row + diagonal, row, true);
            rows.push(row);
            first_unused += is_used[first_unused..].iter().take_while(|&&is_used| is_used).count();
        }
        layers.push((partners, rows));
    }
    layers
}

fn assert_matches(window: &Window, origin: usize, truth: &[(Vec<usize>, Vec<usize>)]) {
    let diagonal_origin = floor_div_phi(&origin) as i64;
    for (value, (layer, (partners, rows))) in window.layers.iter().zip(truth).enumerate() {
        let [first, end] = [layer.rows.start, layer.rows.end]
            .map(|row| rows.partition_point(|&earlier| (earlier as i64) < origin as i64 + row));
        assert_eq!(layer.first_count + diagonal_origin, first as i64, "value {value} at {origin}");
        let point = |&row: &usize| {
            (row as i64 - origin as i64, (partners[row] - row) as i64 - diagonal_origin)
        };
        assert!(
            rows[first..end].iter().map(point).eq(layer.points.iter().copied()),
            "value {value} at {origin}"
        );
        let mut unlisted =
            rows[first.saturating_sub(200)..first].iter().chain(&rows[end..end + 200]).map(point);
        assert!(unlisted.all(|(row, diagonal)| !layer.columns.contains(&(row + diagonal))));
        for (row, &partner) in partners.iter().enumerate().skip(origin.saturating_sub(10)).take(20)
        {
            assert_eq!(window.partner(value, &row.into()), Some(partner.into()));
        }
    }
}

#[test]
fn whole_windows_match_the_greedy_rule() {
    let (truth, budget) = (greedy(13), Budget::default());
    for (value, stride) in
        [(0, 997), (1, 499), (2, 1009), (3, 1999), (5, 4999), (8, 19_997), (12, 129_001)]
    {
        for origin in (0..ROWS - 4000).step_by(stride) {
            let window = Window::new(value, &origin.into(), &mut budget.meter("test")).unwrap();
            assert_matches(&window, origin, &truth);
        }
    }
}

#[test]
fn a_shallow_window_is_right_or_refused() {
    let (truth, budget) = (greedy(5), Budget::default());
    let (mut certified, mut refused) = (0, 0);
    for (origin, depth) in (100_000..ROWS - 4000).step_by(1013).zip((60..900).step_by(7).cycle()) {
        match Window::with_shape(
            WindowSizes { value: 4, depth },
            &origin.into(),
            &mut budget.meter("test"),
        )
        .unwrap()
        {
            Some(window) => {
                assert_matches(&window, origin, &truth);
                certified += 1;
            }
            None => refused += 1,
        }
    }
    assert!(certified > 20 && refused > 20, "{certified} certified, {refused} refused");
}
