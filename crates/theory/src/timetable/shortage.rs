//! Failures that counting shows. They are the usual ones, and those that a SAT solver is worst at.

use kagiru_model::{Control, Stopped};

use super::{
    Party, counted,
    task::{Course, Load, Task},
};

/// A sentence on why the task is impossible, if a matching tells.
pub(super) fn find(task: &Task<'_>, control: Control<'_>) -> Result<Option<String>, Stopped> {
    let loads = task.loads();
    for load in &loads {
        control.poll()?;
        if let Some(reason) = too_few_periods(task, load) {
            return Ok(Some(reason));
        }
    }
    let (school, mut room) = (task.school, 0);
    let are_full: Vec<bool> = loads.iter().map(Load::is_full).collect();
    let (classes, teachers) = (0..school.classes.len(), school.classes.len()..loads.len());
    for (period, name) in school.periods.iter().enumerate() {
        control.poll()?;
        let partners = |place: usize| -> Vec<usize> {
            let open =
                loads[place].courses.iter().filter(|c| c.periods.binary_search(&period).is_ok());
            open.map(|course| task.places(course)[usize::from(classes.contains(&place))]).collect()
        };
        for (side, other) in [(&classes, "teacher"), (&teachers, "class")] {
            let busy: Vec<usize> =
                side.clone().filter(|&p| are_full[p] && !partners(p).is_empty()).collect();
            let options: Vec<Vec<usize>> = busy.iter().map(|&place| partners(place)).collect();
            if let Some(crowd) = Matching::of(&options, loads.len()).crowd {
                let names: Vec<&str> =
                    crowd.iter().map(|&i| school.name(loads[busy[i]].party)).collect();
                return Ok(Some(format!(
                    "{} each need a lesson in period {name}, and there is one {other} too few",
                    names.join(", ")
                )));
            }
        }
        room += Matching::of(&classes.clone().map(partners).collect::<Vec<_>>(), loads.len()).size;
    }
    let lessons: usize = task.courses.iter().map(|course| course.count).sum();
    Ok((room < lessons)
        .then(|| format!("{lessons} lessons are left, and the periods have room for {room}")))
}

fn too_few_periods(task: &Task<'_>, load: &Load<'_>) -> Option<String> {
    let (school, name) = (task.school, task.school.name(load.party));
    let total: usize = load.courses.iter().map(|course| course.count).sum();
    if total > school.periods.len() {
        let periods = counted(school.periods.len(), "period");
        return Some(format!("{name} needs {total} lessons, and there are only {periods}"));
    }
    let lessons = load.courses.iter().flat_map(|&course| std::iter::repeat_n(course, course.count));
    let lessons: Vec<&Course> = lessons.collect();
    let options: Vec<&Vec<usize>> = lessons.iter().map(|course| &course.periods).collect();
    let crowd = Matching::of(&options, school.periods.len()).crowd?;
    let partner = |&lesson: &usize| match load.party {
        Party::Class(_) => school.teachers[lessons[lesson].teacher].as_str(),
        Party::Teacher(_) => school.classes[lessons[lesson].class].as_str(),
    };
    let mut partners: Vec<&str> = crowd.iter().map(partner).collect();
    partners.dedup();
    Some(format!(
        "{name} needs {} (with {}), which only {} could take",
        counted(crowd.len(), "more lesson"),
        partners.join(", "),
        counted(crowd.len() - 1, "period")
    ))
}

/// Gives as many seekers as it can an option of their own.
struct Matching {
    size: usize,
    /// Seekers who outnumber their options by one, if not all get one.
    crowd: Option<Vec<usize>>,
}

impl Matching {
    fn of(options: &[impl AsRef<[usize]>], option_count: usize) -> Self {
        let (mut owners, mut matching) = (vec![None; option_count], Self { size: 0, crowd: None });
        for seeker in 0..options.len() {
            let mut is_seen = vec![false; option_count];
            if augment(seeker, options, &mut owners, &mut is_seen) {
                matching.size += 1;
            } else if matching.crowd.is_none() {
                let rivals = (0..option_count).filter(|&o| is_seen[o]).filter_map(|o| owners[o]);
                let mut crowd: Vec<usize> = rivals.chain([seeker]).collect();
                crowd.sort_unstable();
                matching.crowd = Some(crowd);
            }
        }
        matching
    }
}

fn augment(
    seeker: usize,
    options: &[impl AsRef<[usize]>],
    owners: &mut [Option<usize>],
    is_seen: &mut [bool],
) -> bool {
    let own = options[seeker].as_ref();
    let found = own.iter().find(|&&option| owners[option].is_none()).or_else(|| {
        own.iter().find(|&&option| {
            !std::mem::replace(&mut is_seen[option], true)
                && owners[option].is_some_and(|owner| augment(owner, options, owners, is_seen))
        })
    });
    found.map(|&option| owners[option] = Some(seeker)).is_some()
}
