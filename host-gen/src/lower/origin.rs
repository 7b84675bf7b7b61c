//! What the nodes of each task are for, so that their bytes can be charged to rules.

use super::{Lowering, Origin, Task};
use crate::flatten::{ConfigurationId, Edge};

impl Lowering<'_> {
    /// The origin of the nodes of a task that is done. Recovery has none.
    pub(super) fn origin(&self, task: Task) -> Option<Origin> {
        let edges_of = |id: ConfigurationId| self.stages.flat.configurations[id].edges.iter();
        let (configuration, edges): (_, Vec<&Edge>) = match task {
            Task::Scan(position) | Task::Peek(position, _) | Task::Look(position, _) => {
                let configuration = position.point.configuration;
                let edges = match self.contests.get(&position.point) {
                    Some(contest) => {
                        let live = contest.scanner.states[position.state].live.iter();
                        live.filter_map(|&(rival, _)| contest.edges[rival]).collect()
                    }
                    None => edges_of(configuration).collect(),
                };
                (configuration, edges)
            }
            Task::Unit(progress) => {
                let (configuration, terminal) = progress.edge;
                (
                    configuration,
                    edges_of(configuration).filter(|it| it.terminal == terminal).collect(),
                )
            }
            Task::Counted(point, _) | Task::Choose(point, _) => {
                (point.configuration, edges_of(point.configuration).collect())
            }
            Task::ChooseAtEnd(configuration, _) => (configuration, Vec::new()),
            Task::Hunt(_) => return None,
        };
        let tokens = edges.into_iter().map(|edge| (edge.terminal, edge.span)).collect();
        Some(Origin { configuration, tokens })
    }
}
