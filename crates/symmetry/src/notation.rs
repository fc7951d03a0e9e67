//! Transformations as text, such as `transpose rows=2,1,3,4 values=4,3,2,1`: steps that are taken
//! from left to right.

use kagiru_model::{Puzzle, Symbols};

use crate::Transform;

/// The lists of slices for the axes of a cube. A flat board has the last two.
const AXIS_NAMES: [&str; 3] = ["layers", "rows", "columns"];

/// The steps that need no list: whether each transposes, and then reverses the rows and the columns.
const TURNS: [(&str, [bool; 3]); 9] = [
    ("identity", [false, false, false]),
    ("transpose", [true, false, false]),
    ("rotate90", [true, false, true]),
    ("rotate180", [false, true, true]),
    ("rotate270", [true, true, false]),
    ("mirror", [false, false, true]),
    ("flip", [false, true, false]),
    ("diagonal", [true, false, false]),
    ("antidiagonal", [true, true, true]),
];

const LISTS: [&str; 7] = ["rows", "columns", "bands", "stacks", "values", "layers", "axes"];

/// Text that is no transformation, or none of this puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each case means")]
pub enum BadNotation {
    #[error("a transformation needs at least one step, such as `rotate90`")]
    Empty,
    #[error(
        "`{0}` is not a step of a transformation{near}; the steps are {turns}, inverse, and {lists}= with a list",
        near = kagiru_model::suggestion(.0, TURNS.map(|(name, _)| name).into_iter().chain(["inverse"]).chain(LISTS)),
        turns = TURNS.map(|(name, _)| name).join(", "),
        lists = LISTS.join("=, ")
    )]
    UnknownStep(String),
    #[error("`{step}` must list each of {items} once")]
    NotAnOrder { step: String, items: String },
    #[error("`{step}` needs {needs}")]
    Needs { step: String, needs: &'static str },
}

/// The steps of a transformation. What their lists mean depends on the puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notation(Vec<Step>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Step {
    Turn([bool; 3]),
    /// Of all the steps before it.
    Inverse,
    Order {
        name: &'static str,
        list: String,
    },
}

impl std::str::FromStr for Notation {
    type Err = BadNotation;

    fn from_str(text: &str) -> Result<Self, BadNotation> {
        let step = |word: &str| {
            let step = match word.split_once('=') {
                Some((name, list)) => (LISTS.into_iter().find(|&known| known == name))
                    .map(|name| Step::Order { name, list: list.to_owned() }),
                None if word == "inverse" => Some(Step::Inverse),
                None => TURNS.iter().find(|turn| turn.0 == word).map(|turn| Step::Turn(turn.1)),
            };
            step.ok_or_else(|| BadNotation::UnknownStep(word.to_owned()))
        };
        // The whole line of `kagiru equivalent` can be given back.
        let words = text.split_whitespace().skip_while(|&word| word == "equivalent");
        let steps = words.map(step).collect::<Result<Vec<_>, _>>()?;
        if steps.is_empty() { Err(BadNotation::Empty) } else { Ok(Self(steps)) }
    }
}

impl Notation {
    /// What the steps do to a puzzle of this size and these symbols.
    pub fn transform(&self, puzzle: &Puzzle) -> Result<Transform, BadNotation> {
        self.0.iter().try_fold(Transform::identity(puzzle.layout()), |so_far, step| {
            let mut next = Transform::identity_on(&so_far.extents(), so_far.labels.len());
            let rows = next.axes.len() - 2;
            match step {
                &Step::Turn([transposes, reversals @ ..]) => {
                    if transposes {
                        next.axes.swap(rows, rows + 1);
                    }
                    let axes = next.axes[rows..].iter_mut().zip(reversals);
                    axes.filter(|(_, reverses)| *reverses).for_each(|(a, _)| a.slices.reverse());
                }
                Step::Inverse => return Ok(so_far.inverse()),
                Step::Order { name, list } => reorder(&mut next, name, list, &so_far, puzzle)?,
            }
            Ok(so_far.then(&next))
        })
    }
}

/// Turns the identity `next` into the step `name=list`.
fn reorder(
    next: &mut Transform,
    name: &str,
    list: &str,
    so_far: &Transform,
    puzzle: &Puzzle,
) -> Result<(), BadNotation> {
    let step = || format!("{name}={list}");
    let order = |count: usize, items: String, read: &dyn Fn(&str) -> Option<usize>| {
        read_order(list, count, read).ok_or_else(|| BadNotation::NotAnOrder { step: step(), items })
    };
    let numbers = |count| {
        order(count, format!("1 to {count}"), &|item| item.parse::<usize>().ok()?.checked_sub(1))
    };
    let rows = next.axes.len() - 2;
    match name {
        "values" => {
            let symbols = puzzle.symbols();
            let items = symbols.iter().collect::<Vec<_>>().join(",");
            next.labels =
                order(symbols.count(), items, &|item| Some(symbols.value(item)?.index()))?;
        }
        "axes" | "layers" if rows == 0 => {
            return Err(BadNotation::Needs { step: step(), needs: "a cube" });
        }
        "axes" => next.axes = numbers(3)?.into_iter().map(|axis| next.axes[axis].clone()).collect(),
        "bands" | "stacks" => {
            let shape = puzzle.layout().setup().boxes.shape();
            let shape =
                shape.ok_or_else(|| BadNotation::Needs { step: step(), needs: "regular boxes" })?;
            let axis = rows + usize::from(name == "stacks");
            let thickness =
                if so_far.axes[axis].source == rows { shape.rows() } else { shape.columns() };
            let slices = &mut next.axes[axis].slices;
            let runs = numbers(slices.len() / thickness)?.into_iter();
            *slices = runs.flat_map(|run| run * thickness..(run + 1) * thickness).collect();
        }
        _ => {
            let axis = if name == "layers" { 0 } else { rows + usize::from(name == "columns") };
            next.axes[axis].slices = numbers(next.axes[axis].slices.len())?;
        }
    }
    Ok(())
}

/// Items of one character need no commas.
fn read_order(
    list: &str,
    count: usize,
    read: &dyn Fn(&str) -> Option<usize>,
) -> Option<Vec<usize>> {
    let order: Vec<usize> = if list.contains(',') || count == 1 {
        list.split(',').map(read).collect::<Option<_>>()?
    } else {
        list.chars().map(|item| read(&item.to_string())).collect::<Option<_>>()?
    };
    (order.len() == count && (0..count).all(|item| order.contains(&item))).then_some(order)
}

impl Transform {
    /// Its [`Notation`], without the steps that change nothing.
    pub fn describe(&self, symbols: &Symbols) -> String {
        let mut steps = Vec::new();
        let mut add = |name: &str, order: &[usize], item: &dyn Fn(usize) -> String| {
            if !order.is_sorted() {
                let items: Vec<String> = order.iter().map(|&index| item(index)).collect();
                steps.push(format!("{name}={}", items.join(",")));
            }
        };
        let number = |index: usize| (index + 1).to_string();
        let sources: Vec<usize> = self.axes.iter().map(|axis| axis.source).collect();
        if sources.len() == 3 {
            add("axes", &sources, &number);
        }
        for (name, axis) in AXIS_NAMES[3 - sources.len()..].iter().zip(&self.axes) {
            add(name, &axis.slices, &number);
        }
        add("values", &self.labels, &|index| symbols.iter().nth(index).unwrap_or("").to_owned());
        if sources == [1, 0] {
            steps.insert(0, "transpose".to_owned());
        }
        if steps.is_empty() { "identity".to_owned() } else { steps.join(" ") }
    }
}
