//! A random walk: each lesson takes the period in which it displaces the fewest others, and those
//! go on to do the same.

use kagiru_model::{Control, Random, Stopped};

use super::{Table, task::Task};

/// It gives up after this many moves for each lesson.
const PATIENCE: usize = 2000;

/// One move in this many ignores what it displaces, which gets the walk out of a cycle.
const WHIM: usize = 2000;

/// Finding nothing proves nothing.
pub(super) fn search(task: &Task<'_>, control: Control<'_>) -> Result<Option<Table>, Stopped> {
    let (courses, mut random) = (&task.courses, Random::new(0));
    // For each party and period, the course.
    let mut diary = vec![vec![None; task.school.periods.len()]; task.party_count()];
    // A course for each lesson that has no period, with the one that it has just lost.
    let mut waiting: Vec<(usize, Option<usize>)> = Vec::new();
    (0..courses.len())
        .for_each(|course| waiting.extend(vec![(course, None); courses[course].count]));
    for turn in 0..PATIENCE * waiting.len() {
        if waiting.is_empty() {
            break;
        }
        if turn % 1024 == 0 {
            control.poll()?;
        }
        let (course, lost) = waiting.swap_remove(random.below(waiting.len()));
        let (places, is_whim) = (task.places(&courses[course]), random.below(WHIM) == 0);
        let cost = |&period: &usize| {
            let displaced = places.iter().filter(|&&place| diary[place][period].is_some()).count();
            let cost = 2 * displaced + usize::from(lost == Some(period));
            (
                diary[places[0]][period] == Some(course),
                if is_whim { 0 } else { cost },
                random.bits(),
            )
        };
        let Some(period) = courses[course].periods.iter().copied().min_by_key(cost) else {
            return Ok(None);
        };
        for place in places {
            if let Some(other) = diary[place][period] {
                task.places(&courses[other]).iter().for_each(|&place| diary[place][period] = None);
                waiting.push((other, Some(period)));
            }
        }
        places.iter().for_each(|&place| diary[place][period] = Some(course));
    }
    let mut table = task.table.clone();
    for (lesson, course) in table.iter_mut().flatten().zip(diary.iter().flatten()) {
        *lesson = lesson.or(course.map(|course| courses[course].teacher));
    }
    Ok(waiting.is_empty().then_some(table))
}
