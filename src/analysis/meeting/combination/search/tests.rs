//! The search against its naive twin, which tries every combination with a plain edit distance.

use rand::prelude::*;

use super::*;

fn distance(problem: &Problem, said: &[(u32, [f64; 2])], heard: &Speech) -> usize {
    let [gap, substitution] = if problem.has_sclite_costs {
        [3, 4]
    } else {
        [1, 1]
    };
    let mut row = Vec::from_iter((0..=heard.ids.len()).map(|words| gap * words));
    for &(id, [start, end]) in said {
        let above = row.clone();
        row[0] += gap;
        for (at, &[from, to]) in heard.times.iter().enumerate() {
            row[at + 1] = gap + above[at + 1].min(row[at]);
            if !problem.is_timed || start < to && from < end {
                let paired = above[at] + substitution * usize::from(id != heard.ids[at]);
                row[at + 1] = row[at + 1].min(paired);
            }
        }
    }
    row[heard.ids.len()]
}

fn cost(problem: &Problem, chosen: &[usize]) -> usize {
    let each = problem.streams.iter().enumerate().map(|(stream, heard)| {
        let own = problem
            .segments
            .iter()
            .zip(chosen)
            .filter(|it| *it.1 == stream);
        let said = own.flat_map(|(it, _)| it.ids.iter().copied().zip(it.times.iter().copied()));
        distance(problem, &Vec::from_iter(said), heard)
    });
    each.sum()
}

#[test]
fn equals_a_search_of_all_combinations() {
    let mut random = StdRng::seed_from_u64(1);
    let levels = Vec::from_iter(Level::available().map(|(_, level)| level));
    for round in 0..1500 {
        // Now and then a segment is longer than the kernel takes at once.
        let most = if round % 100 == 0 { 90 } else { 5 };
        let mut segments =
            Vec::from_iter((0..random.random_range(0..5)).map(|_| Speech::default()));
        let mut streams = Vec::from_iter((0..random.random_range(2..4)).map(|_| Speech::default()));
        let mut start = 0.0;
        for segment in &mut segments {
            start += f64::from(random.random_range(0..6));
            let stream = random.random_range(0..streams.len());
            for at in 0..random.random_range(0..most) {
                let (id, time) = (random.random_range(0..5), start + f64::from(at));
                segment.ids.push(id);
                segment.times.push([time, time + 1.0]);
                for _ in 0..[0, 1, 1, 1, 1, 3][random.random_range(0..6)] {
                    let is_right = random.random_bool(0.7);
                    let heard = &mut streams[if is_right { stream } else { 0 }];
                    let time = time + f64::from(random.random_range(-2..3));
                    heard.ids.push(if is_right {
                        id
                    } else {
                        random.random_range(0..5)
                    });
                    heard.times.push([time - 1.0, time + 1.0]);
                }
            }
        }
        let problem = Problem {
            segments: &segments,
            streams: &streams,
            is_timed: random.random(),
            has_sclite_costs: random.random(),
            level: *levels.choose(&mut random).unwrap(),
        };
        let (count, places) = (streams.len(), 0..segments.len() as u32);
        let all = (0..count.pow(places.end)).map(|number| {
            let chosen = places
                .clone()
                .map(|place| number / count.pow(place) % count);
            cost(&problem, &Vec::from_iter(chosen))
        });
        let chosen = problem.solve(&Watch::new(None, 0)).unwrap();
        assert_eq!(Some(cost(&problem, &chosen)), all.min(), "round {round}");
    }
}
