//! Gives each node an address, and writes the program's bytes.

use crate::lower::{Graph, Instruction, NodeId, Target};
use gramlet::step::{self, Address, FAIL, Opcode, PASS_BLANK, Step, WINDOW, numeral_form};
use index_vec::{IndexVec, index_vec};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// The bytes of a program.
pub struct Layout<'g> {
    /// The steps, then any classes, then the data that they refer to, then padding.
    pub bytes: Vec<u8>,
    pub step_bytes: usize,
    pub addresses: IndexVec<NodeId, Address>,
    /// Each instruction in order, with its address.
    pub instructions: Vec<(Address, &'g Instruction)>,
    pub idle: Vec<Address>,
    pub opcodes: BTreeSet<Opcode>,
}

/// One step of the program.
#[derive(Clone, Copy)]
enum Piece {
    Node(NodeId),
    Jump(NodeId),
}

/// Lays a graph out, or gives its size if that is more than addresses reach.
pub fn lay_out(graph: &Graph) -> Result<Layout<'_>, usize> {
    let pieces = order(graph);
    let mut addresses = index_vec![None; graph.nodes.len()];
    let mut step_bytes = 0;
    for &piece in &pieces {
        if let Piece::Node(node) = piece {
            addresses[node].get_or_insert(step_bytes as Address);
        }
        step_bytes += size(graph, piece);
    }
    let addresses: IndexVec<_, _> = addresses.into_iter().map(Option::unwrap_or_default).collect();

    let (mut bytes, mut data, mut data_addresses) =
        (Vec::new(), graph.classes.clone(), BTreeMap::new());
    let (mut instructions, mut idle, mut opcodes) = (Vec::new(), Vec::new(), BTreeSet::new());
    for piece in pieces {
        let (Piece::Node(id) | Piece::Jump(id)) = piece;
        let (node, start) = (&graph.nodes[id], bytes.len());
        // After its last byte, a step leaves the machine at whatever follows it, a jump included.
        if graph.idle.contains(&id) {
            idle.push(start as Address);
        }
        if let Piece::Jump(_) = piece {
            opcodes.insert(Opcode::Jump);
            Step::from(step::Jump { target: addresses[id] }).encode(&mut bytes);
            continue;
        }
        instructions.push((start as Address, &node.instruction));
        if let Some(step) = node.instruction.step {
            let data_address =
                *data_addresses.entry(&node.instruction.data).or_insert_with_key(|own| {
                    data.extend(own.iter());
                    (step_bytes + data.len() - own.len()) as Address
                });
            opcodes.insert(step.opcode());
            opcodes.extend(implied_opcodes(step));
            with_data(step, data_address).encode(&mut bytes);
        }
        bytes.extend(&node.instruction.trailer);
        let mut targets =
            node.targets.iter().map(|&target| address_of(target, &addresses).to_le_bytes());
        if let Some(otherwise) = targets.next() {
            bytes[start + 1..][..otherwise.len()].copy_from_slice(&otherwise);
        }
        bytes.extend(targets.flatten());
    }
    bytes.extend(data);
    // Each fetch compares with the last address that has a window. With no more than eight
    // significant bits, that fits in the instruction on Arm.
    let last = step_bytes.max(bytes.len().saturating_sub(WINDOW));
    bytes.resize(last.next_multiple_of(1 << last.max(1).ilog2().saturating_sub(7)) + WINDOW, 0);
    if bytes.len() > usize::from(Address::MAX) {
        return Err(bytes.len());
    }
    Ok(Layout { bytes, step_bytes, addresses, instructions, idle, opcodes })
}

/// The bytes that each node takes, in order of address. A node pays for the jumps to it, and for its
/// share of the data that it refers to.
pub fn node_sizes(graph: &Graph) -> Vec<(NodeId, f64)> {
    let pieces = order(graph);
    let data = |piece: Piece| match piece {
        Piece::Node(id) => &graph.nodes[id].instruction.data[..],
        Piece::Jump(_) => &[],
    };
    let mut users = BTreeMap::new();
    pieces.iter().for_each(|&piece| *users.entry(data(piece)).or_insert(0.0) += 1.0);
    let with_size = |piece| {
        let (Piece::Node(id) | Piece::Jump(id)) = piece;
        (id, size(graph, piece) as f64 + data(piece).len() as f64 / users[data(piece)])
    };
    pieces.iter().copied().map(with_size).collect()
}

/// Puts the nodes in an order in which most fall through to their `next`.
fn order(graph: &Graph) -> Vec<Piece> {
    let reached = graph.reached();
    let mut is_follower: IndexVec<NodeId, _> = index_vec![false; graph.nodes.len()];
    for next in reached.iter().filter_map(|&node| graph.nodes[node].next) {
        is_follower[next] = true;
    }

    // The input starts at address 0, and the addresses of a jump there mean something else in a test.
    let mut pieces = Vec::from_iter(graph.start.map(Piece::Jump));
    let mut is_placed: IndexVec<NodeId, _> = index_vec![false; graph.nodes.len()];
    // Of the ways that join at a node, the first to be placed needs no jump.
    let mut heads: Vec<_> = reached.iter().filter(|&&node| !is_follower[node]).collect();
    let misses = misses(graph);
    heads.sort_by_key(|&&node| misses[node]);
    for &head in heads.into_iter().chain(&reached) {
        let mut next = Some(head).filter(|&head| !is_placed[head]);
        while let Some(node) = next {
            if std::mem::replace(&mut is_placed[node], true) {
                // A copy of a short last step is faster than a jump to it, and hardly larger.
                let is_short = size(graph, Piece::Node(node)) <= step::EndLine::SIZE
                    || matches!(graph.nodes[node].instruction.opcode(), Some(Opcode::Hop));
                pieces.push(if is_short && graph.nodes[node].next.is_none() {
                    Piece::Node(node)
                } else {
                    Piece::Jump(node)
                });
                break;
            }
            pieces.push(Piece::Node(node));
            next = graph.nodes[node].next;
        }
    }
    pieces
}

/// The fewest tests that miss on a way from home to each node. Likely arms are tested first.
fn misses(graph: &Graph) -> IndexVec<NodeId, usize> {
    let mut misses = index_vec![usize::MAX; graph.nodes.len()];
    let mut pending = VecDeque::from_iter(graph.home.map(|home| (home, 0)));
    while let Some((id, count)) = pending.pop_front() {
        if count >= misses[id] {
            continue;
        }
        misses[id] = count;
        let node = &graph.nodes[id];
        let is_test = node.next.is_some() || node.targets.len() > 1;
        for next in node.successors() {
            match is_test && node.targets.first() == Some(&Target::Node(next)) {
                true => pending.push_back((next, count + 1)),
                false => pending.push_front((next, count)),
            }
        }
    }
    misses
}

fn size(graph: &Graph, piece: Piece) -> usize {
    let Piece::Node(node) = piece else { return step::Jump::SIZE };
    let node = &graph.nodes[node];
    let row = node.targets.len().saturating_sub(1) * size_of::<Address>();
    node.instruction.opcode().map_or(0, Opcode::size) + node.instruction.trailer.len() + row
}

fn address_of(target: Target, addresses: &IndexVec<NodeId, Address>) -> Address {
    match target {
        Target::Fail => FAIL,
        Target::PassBlank => PASS_BLANK,
        Target::Node(node) => addresses[node],
    }
}

/// The steps whose code this one runs too.
fn implied_opcodes(step: Step) -> &'static [Opcode] {
    match step {
        Step::Collect(collect) if collect.form & numeral_form::EXPONENT != 0 => {
            &[Opcode::Peek, Opcode::Rewind]
        }
        _ => &[],
    }
}

fn with_data(mut step: Step, address: Address) -> Step {
    if let Step::Member(step::Member { set: data, .. })
    | Step::Run(step::Run { set: data, .. })
    | Step::CopyRun(step::CopyRun { set: data, .. })
    | Step::Integer(step::Integer { limits: data, .. })
    | Step::Long(step::Long { limits: data, .. })
    | Step::Check(step::Check { limits: data, .. }) = &mut step
    {
        *data = address;
    }
    step
}
