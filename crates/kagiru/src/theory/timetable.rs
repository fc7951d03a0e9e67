use kagiru_theory::timetable::{Outcome, School};

use crate::{Error, Solver, Stopped};

/// Classes, teachers, periods and demands, which parse from the CSV or TOML of `kagiru timetable`.
///
/// ```
/// use kagiru::{Solver, theory::{Plan, Timetable}};
///
/// let timetable: Timetable = "classes,7a,7b\nteachers,Abara,Berg\nperiods,2\nfixed,7a,Berg,1".parse()?;
/// let Plan::Lessons(lessons) = timetable.plan(&Solver::new())? else { panic!("it is possible") };
/// assert_eq!((&lessons[2].class[..], &lessons[2].teacher[..]), ("7b", "Abara"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Timetable(School);

/// Whether the demands can be met.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Plan {
    /// These meet them all. They are in order of class and then of period.
    Lessons(Vec<Lesson>),
    /// These clash, and each is needed for that. If there are none, the periods are too few.
    Clash(Vec<Demand>),
}

/// One entry of a timetable.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lesson {
    /// The name of the class.
    pub class: String,
    /// The name of the teacher.
    pub teacher: String,
    /// The name of the period.
    pub period: String,
}

/// One thing that a file asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Demand {
    /// Its line, from 1.
    pub line: usize,
    /// It in words.
    pub text: String,
}

impl std::str::FromStr for Timetable {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        School::parse(text).map(Self).map_err(Error::in_text)
    }
}

impl Timetable {
    /// Completes it within the solver's limits.
    pub fn plan(&self, solver: &Solver) -> Result<Plan, Stopped> {
        let school = &self.0;
        match solver.limits.run(|control| school.plan(control)) {
            Ok(Outcome::Table(table)) => {
                let lesson = |[class, teacher, period]: [usize; 3]| Lesson {
                    class: school.classes[class].clone(),
                    teacher: school.teachers[teacher].clone(),
                    period: school.periods[period].clone(),
                };
                Ok(Plan::Lessons(kagiru_theory::timetable::lessons(&table).map(lesson).collect()))
            }
            Ok(Outcome::Clash(clash)) if clash.is_minimal => {
                let demands = clash.demands.iter();
                Ok(Plan::Clash(
                    demands
                        .map(|d| Demand { line: d.line, text: school.describe(d.wish) })
                        .collect(),
                ))
            }
            _ => Err(Stopped),
        }
    }
}
