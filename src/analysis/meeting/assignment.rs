//! The linear assignment problem, by shortest augmenting paths (Jonker and Volgenant, 1987).
//!
//! Rows come one at a time. Each takes the cheapest chain of moves that ends in a free column:
//!
//! ```text
//!      x  y
//! A    1  2      A comes first, and takes x.
//! B    2  9      B could take y for 9. To take x and move A to y adds only 2 - 1 + 2 = 3.
//! ```
//!
//! The total is 1 + 3 = 4. The price of x rises by 1, so that A is as well off in y as it would be in x.

use crate::Result;
use crate::job::Watch;

/// Pairs each index of the shorter side with its own of the longer, at the least total cost.
/// `costs` goes row by row. The time is the shorter side squared, times the longer.
pub(super) fn cheapest(
    costs: &[i64],
    [rows, columns]: [usize; 2],
    watch: &Watch,
) -> Result<Vec<[usize; 2]>> {
    if rows <= columns {
        return solve([rows, columns], |i, j| costs[i * columns + j], watch);
    }
    let pairs = solve([columns, rows], |j, i| costs[i * columns + j], watch)?;
    Ok(pairs.into_iter().map(|[j, i]| [i, j]).collect())
}

fn solve(
    [rows, columns]: [usize; 2],
    cost: impl Fn(usize, usize) -> i64,
    watch: &Watch,
) -> Result<Vec<[usize; 2]>> {
    // Each row that has a column could do no better at these prices. Free columns cost nothing.
    let mut prices = vec![0; columns];
    let mut owners: Vec<Option<usize>> = vec![None; columns];
    for newcomer in 0..rows {
        watch.check()?;
        let mut distances = vec![i64::MAX; columns];
        // The column whose owner would move into this one; none for the newcomer.
        let mut sources = vec![None; columns];
        let (mut open, mut closed) = (Vec::from_iter(0..columns), Vec::new());
        let (mut row, mut source, mut offset) = (newcomer, None, 0);
        let mut column = loop {
            let mut nearest = (i64::MAX, true, 0);
            for (at, &column) in open.iter().enumerate() {
                let distance = offset + cost(row, column) + prices[column];
                if distance < distances[column] {
                    (distances[column], sources[column]) = (distance, source);
                }
                // Among equals a free column ends the search soonest.
                nearest = nearest.min((distances[column], owners[column].is_some(), at));
            }
            let column = open.swap_remove(nearest.2);
            let Some(owner) = owners[column] else {
                break column;
            };
            closed.push(column);
            offset = distances[column] - cost(owner, column) - prices[column];
            (row, source) = (owner, Some(column));
        };
        for passed in closed {
            prices[passed] += distances[column] - distances[passed];
        }
        while let Some(source) = sources[column] {
            owners[column] = owners[source];
            column = source;
        }
        owners[column] = Some(newcomer);
    }
    let owned = owners.into_iter().enumerate();
    Ok(owned
        .filter_map(|(column, row)| Some([row?, column]))
        .collect())
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;

    /// The least cost of pairing `left` more rows, from `row` on, with columns not in `used`.
    fn by_search(costs: &[Vec<i64>], row: usize, used: u32, left: usize) -> Option<i64> {
        if left == 0 {
            return Some(0);
        }
        let free = (costs.get(row)?.iter().enumerate()).filter(|(j, _)| used >> j & 1 == 0);
        free.filter_map(|(j, cost)| {
            Some(cost + by_search(costs, row + 1, used | 1 << j, left - 1)?)
        })
        .chain(by_search(costs, row + 1, used, left))
        .min()
    }

    #[test]
    fn equals_a_search_of_all_pairings() {
        let mut random = StdRng::seed_from_u64(1);
        for _ in 0..2000 {
            let [rows, columns] = [0; 2].map(|_| random.random_range(0..7));
            let spread = random.random_range(1..50);
            let mut row =
                || Vec::from_iter((0..columns).map(|_| random.random_range(-spread..spread)));
            let costs = Vec::from_iter((0..rows).map(|_| row()));
            let pairs = cheapest(&costs.concat(), [rows, columns], &Watch::new(None, 0)).unwrap();
            for side in 0..2 {
                let used = pairs.iter().fold(0u32, |used, pair| used | 1 << pair[side]);
                assert_eq!(used.count_ones() as usize, rows.min(columns));
            }
            let total = pairs.iter().map(|&[i, j]| costs[i][j]).sum();
            assert_eq!(Some(total), by_search(&costs, 0, 0, rows.min(columns)));
        }
    }
}
