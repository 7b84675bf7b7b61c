//! Writes a path: its branches, its actions in order, and its end.

use super::operands::Operand;
use super::text::{block, guarded, pattern, position};
use crate::fold::{Action, End, Fact, Path, Place, Position, Steps, Tail};
use crate::scanner::Symbols;
use gramlet::step::{Address, NO_TAG};

/// A branch with more arms than this keeps its literals in its code, where they make a jump table.
const MOST_GUARDS: usize = 4;

/// Writes the paths of one site or leap. Code that does not leave has failed, and changed nothing.
pub struct Writer<'a> {
    pub steps: Steps<'a>,
    /// The site whose code for one `symbol` this is. A leap has none, and looks at a `window`.
    pub own: Option<Place>,
    /// Gives any code that jumps straight to a place.
    pub jump: &'a dyn Fn(Place) -> Option<String>,
    /// Gives the variable that holds an operand, unless that is to be written out.
    pub variable: &'a dyn Fn(Operand) -> Option<String>,
}

impl Writer<'_> {
    pub fn path(&self, path: &Path) -> String {
        self.path_after(None, path)
    }

    /// The code of a path that follows a branch on one literal.
    fn path_after(&self, known: Option<(Position, u8)>, path: &Path) -> String {
        let mut conditions = self.conditions(known, &path.tests);
        let body = match &path.tail {
            Tail::Branch(at, arms) => self.branch(*at, arms),
            Tail::Leaf(actions, at, end) => self.leaf(&mut conditions, actions, *at, end),
        };
        guarded(&conditions, body)
    }

    pub fn operand(&self, operand: Operand) -> String {
        (self.variable)(operand).unwrap_or_else(|| operand.code())
    }

    fn site(&self, place: Place) -> String {
        if self.own == Some(place) { "self".into() } else { self.operand(Operand::Site(place)) }
    }

    pub fn symbol(&self, at: Position) -> String {
        if self.own.is_none() { format!("window.byte({})", position(at)) } else { "symbol".into() }
    }

    fn branch(&self, at: Position, arms: &[(Symbols, Path)]) -> String {
        let code = |(symbols, path): &(Symbols, Path)| {
            self.path_after(self.steps.as_literal(*symbols).map(|literal| (at, literal)), path)
        };
        let mut arms: Vec<_> = arms.iter().collect();
        // Ranges are tested in the order that they are written, and a wide one is the likeliest.
        arms.sort_by_key(|(symbols, _)| symbols.byte_count() < 10);
        let is_total = arms.iter().map(|(symbols, _)| symbols.byte_count()).sum::<u32>() == 256;
        let widest = (0..arms.len()).max_by_key(|&index| {
            arms[index].0.ranges().len() + arms[index].0.byte_count() as usize
        });
        let default = widest.filter(|_| is_total).map(|index| code(arms.remove(index)));
        if arms.is_empty() {
            return default.unwrap_or_default();
        }
        let head = |symbols: Symbols| {
            let literal = self.steps.as_literal(symbols).filter(|_| arms.len() <= MOST_GUARDS);
            match literal.and_then(|literal| (self.variable)(Operand::Literal(literal))) {
                Some(literal) => format!("_ if run.is_literal({literal}, symbol) =>"),
                None => format!("{} =>", pattern(symbols)),
            }
        };
        let mut body: String = arms.iter().map(|arm| block(&head(arm.0), &code(arm))).collect();
        body += &default.map_or("_ => {}\n".into(), |code| block("_ =>", &code));
        block(&format!("match {}", self.symbol(at)), &body)
    }

    fn leaf(
        &self,
        conditions: &mut Vec<String>,
        actions: &[(Position, Action)],
        at: Position,
        end: &End,
    ) -> String {
        // A mark is written only where something can look at it.
        let (mut code, mut mark, tests) = (String::new(), None, conditions.len());
        let marking = |mark: Option<Position>| {
            mark.map(|at| format!("run.mark({});\n", position(at))).unwrap_or_default()
        };
        for (at, action) in actions {
            match action {
                Action::Mark(ahead) => {
                    mark = Some(at.plus(*ahead));
                    continue;
                }
                Action::SaveMark(_) => code += &marking(mark.take()),
                _ => {}
            }
            let call = self.call(*at, action);
            match action.failing_step() {
                None => code += &format!("{call};\n"),
                // Only the first action can fail and leave everything as it was.
                Some(_) if code.is_empty() && conditions.len() == tests => conditions.push(call),
                Some(address) => {
                    let exit = marking(mark) + &skip(*at) + &self.tables_at(address);
                    code += &block(&format!("if !{call}"), &exit);
                }
            }
        }
        let needs_mark = match end {
            End::Choose(address, ..) => self.steps.needs_mark(self.steps.place(*address)),
            end => end.places().into_iter().any(|place| self.steps.needs_mark(place)),
        };
        code + &marking(mark.filter(|_| needs_mark)) + &self.end(at, end)
    }

    fn tables_at(&self, address: Address) -> String {
        format!("return Exit::TablesAt({});\n", self.operand(Operand::Word(address.into())))
    }

    fn end(&self, at: Position, end: &End) -> String {
        let (skip, symbol) = (skip(at), self.symbol(at));
        let again = |place| format!("return Exit::Again({});\n", self.site(place));
        let go = |place| (self.jump)(place).unwrap_or_else(|| again(place));
        let take = |place| format!("return Exit::Take({});\n", self.site(place));
        skip + &match end {
            End::Take(place) => take(*place),
            End::Again(place) => go(*place),
            End::Deliver => "return Exit::Deliver;\n".into(),
            End::Yield(place) => format!("return Exit::Yield({});\n", self.site(*place)),
            End::EndLine(place, tag) => {
                let tag = if *tag == NO_TAG {
                    "run.tag()".into()
                } else {
                    self.operand(Operand::Word((*tag).into()))
                };
                format!("fence();\nreturn Exit::EndLine({}, {tag});\n", self.site(*place))
            }
            End::Digit(digit) => format!("return Exit::{digit:?}({symbol}.into());\n"),
            End::Number(_) => unreachable!("a number is read whole or byte by byte"),
            End::Count(place, step, next) => {
                block(&format!("if run.count_byte(step::{step:?}, {symbol})"), &go(*next))
                    + &take(*place)
            }
            End::Choose(address, fact, arms) => {
                let (fact, refusal) = match fact {
                    Fact::Top => ("run.pop()".into(), "run.refuse_pop();\n"),
                    Fact::Byte(slot) => (format!("run.byte({slot})"), ""),
                    Fact::IsExhausted(slot) => {
                        (format!("Some(u8::from(run.count({slot}) == 0))"), "")
                    }
                    Fact::LeadsTo(wanted) => (format!("run.look_ahead({address}, {wanted})"), ""),
                    Fact::EndedInPoint => ("Some(u8::from(run.ended_in_point()))".into(), ""),
                };
                let arms = arms.iter().zip(0..).filter_map(|(arm, index)| {
                    let (actions, place) = arm.as_ref()?;
                    let calls = actions.iter().map(|it| self.call(Position::default(), it) + ";\n");
                    Some(block(
                        &format!("Some({index}) =>"),
                        &(calls.collect::<String>() + &go(*place)),
                    ))
                });
                let refusal = block("_ =>", &(refusal.to_owned() + &self.tables_at(*address)));
                block(&format!("match {fact}"), &arms.chain([refusal]).collect::<String>())
            }
        }
    }
}

fn skip(at: Position) -> String {
    if at == Position::default() { String::new() } else { format!("run.skip({});\n", position(at)) }
}
