//! The propagators of a plan, and one run through all of them.

use kagiru_model::ones;

use super::{
    Board, Lanes, VALUES,
    branching::Branching,
    diagram::{Diagram, Window},
    machines::Machines,
    units::{Overlap, clear_peers, intersect, place_singles},
};
use crate::network::plan::{ConstraintKind, Plan};

/// The most edges of an implied constraint in a puzzle that is mostly sums.
const MAX_IMPLIED_EDGES: usize = 300;

enum Kind {
    House,
    /// The first cell, and its peers that no house or cage keeps apart from it.
    Peers,
    Intersection,
    Diagram(Diagram),
    Cage(Diagram, Vec<Overlap>),
}

struct Task {
    cells: Vec<u8>,
    kind: Kind,
}

pub(super) struct Sweep {
    tasks: Vec<Task>,
    /// The places in `tasks` of those that a sweep runs.
    order: Vec<usize>,
    /// The values that the board has.
    all: u16,
    /// About the nanoseconds of a sweep.
    pub work: u64,
}

impl Sweep {
    /// There is none if a clue has no diagram.
    pub fn new(plan: &Plan, root: &[u16]) -> Option<Self> {
        let houses = super::houses(plan);
        let mut machines = Machines::new(plan, root);
        let [mut clues, mut implied] = [const { Vec::new() }; 2];
        let mut cages = Vec::new();
        for constraint in &plan.constraints {
            let is_optional = constraint.priority.is_optional();
            let diagrams = match &constraint.kind {
                ConstraintKind::Overlap(sets, _) if sets[..] == [plan.range.all()] => {
                    let cells = constraint.scope[1..].iter().map(|&cell| cell as u8).collect();
                    implied.push(Task { cells, kind: Kind::Intersection });
                    continue;
                }
                _ if is_optional => machines.compile(constraint).unwrap_or_default(),
                _ => machines.compile(constraint)?,
            };
            for (cells, diagram) in diagrams {
                if is_optional && !plan.is_sparse && diagram.edge_count() > MAX_IMPLIED_EDGES {
                    continue;
                }
                let kind = if let ConstraintKind::Choice(_) = constraint.kind {
                    cages.push(cells.clone());
                    Kind::Cage(diagram, overlaps(&cells, &houses))
                } else {
                    Kind::Diagram(diagram)
                };
                if is_optional { &mut implied } else { &mut clues }.push(Task { cells, kind });
            }
        }
        let mut tasks = Vec::new();
        for cell in (0..plan.cell_count).map(|cell| cell as u8) {
            let units =
                Vec::from_iter(houses.iter().chain(&cages).filter(|all| all.contains(&cell)));
            let peers = plan.peers.row(cell.into()).map(|peer| peer as u8);
            let others = peers.filter(|peer| !units.iter().any(|unit| unit.contains(peer)));
            let cells = Vec::from_iter([cell].into_iter().chain(others));
            if cells.len() > 1 {
                tasks.push(Task { cells, kind: Kind::Peers });
            }
        }
        tasks.extend(houses.into_iter().map(|cells| Task { cells, kind: Kind::House }));
        // With few sums the houses do most of the work, so they run again after the clues.
        let again = 0..if plan.is_sparse { tasks.len() } else { 0 };
        tasks.append(&mut clues);
        let first_implied = tasks.len();
        tasks.append(&mut implied);
        let order =
            Vec::from_iter((0..first_implied).chain(again).chain(first_implied..tasks.len()));
        let work = order.iter().map(|&at| tasks[at].work()).sum();
        Some(Self { tasks, order, all: plan.range.all().bits() as u16, work })
    }

    /// Returns the lanes of `alive` that have not failed. They may have an empty cell all the same,
    /// but one that was filled before is a solution.
    #[inline(always)]
    pub fn run(
        &self,
        board: &mut Board,
        slots: &mut Window<'_>,
        mut alive: Lanes,
        branching: &mut Branching,
    ) -> Lanes {
        for &at in &self.order {
            let Task { cells, kind } = &self.tasks[at];
            let possible = match kind {
                // With the length known, the commonest house needs no loop.
                Kind::House if cells.len() == VALUES => place_singles(&cells[..VALUES], board),
                Kind::House => place_singles(cells, board),
                Kind::Peers => clear_peers(cells[0], &cells[1..], board),
                Kind::Intersection => {
                    intersect(cells, board);
                    continue;
                }
                Kind::Diagram(diagram) => {
                    diagram.forward(cells, board, slots);
                    diagram.backward(
                        cells,
                        board,
                        slots,
                        #[inline(always)]
                        |_, reached| reached,
                    )
                }
                Kind::Cage(diagram, overlaps) => {
                    let mut allowed = [Lanes::ALL; VALUES];
                    for overlap in overlaps {
                        overlap.claim(&mut allowed, board);
                    }
                    diagram.forward(cells, board, slots);
                    let mut spared = [Lanes::NONE; VALUES];
                    let possible = diagram.backward(
                        cells,
                        board,
                        slots,
                        #[inline(always)]
                        |set, mut reached| {
                            for value in ones(self.all & !set) {
                                reached &= allowed[value];
                            }
                            for value in ones(self.all & !set) {
                                spared[value] |= reached;
                            }
                            reached
                        },
                    );
                    for overlap in overlaps {
                        overlap.point(&spared, board);
                    }
                    possible
                }
            };
            let failed = alive & !possible;
            if !failed.is_empty() {
                let is_house = matches!(kind, Kind::House | Kind::Peers);
                if let Kind::House = kind {
                    branching.bump_lacking(cells, board, failed);
                }
                branching.bump(
                    if let Kind::Peers = kind { &cells[..1] } else { cells },
                    is_house,
                    failed,
                );
                alive &= possible;
            }
        }
        alive
    }
}

impl Task {
    fn work(&self) -> u64 {
        let size = self.cells.len();
        (match &self.kind {
            Kind::House => 2 * size * size,
            Kind::Peers | Kind::Intersection => 5 * size,
            Kind::Diagram(diagram) => 10 * size + 2 * diagram.edge_count(),
            Kind::Cage(diagram, overlaps) => {
                10 * size + 2 * diagram.edge_count() + 60 * overlaps.len()
            }
        }) as u64
    }
}

/// The houses that have several cells of a cage.
fn overlaps(cage: &[u8], houses: &[Vec<u8>]) -> Vec<Overlap> {
    let without = |cells: &[u8], others: &[u8]| {
        Vec::from_iter(cells.iter().copied().filter(|cell| !others.contains(cell)))
    };
    let is_near = |house: &&Vec<u8>| cage.iter().filter(|cell| house.contains(cell)).count() >= 2;
    let overlap =
        |house: &Vec<u8>| Overlap { outside: without(cage, house), rest: without(house, cage) };
    houses.iter().filter(is_near).map(overlap).collect()
}
