//! The edits that make code report what Starlark would keep to itself, and the faults found on the way.

use std::collections::BTreeSet;

use starlark::codemap::CodeMap;
use starlark_syntax::lexer::{Lexer, Token};
use starlark_syntax::syntax::ast::{
    AssignOp, AssignTarget, AstAssignTarget, AstExpr, AstLiteral, AstStmt, BinOp, Expr, Stmt,
};
use starlark_syntax::syntax::uniplate::Visit;

use super::{DIALECT, Names};
use crate::script::session::span_of;
use crate::source::{Edit, Span};

const CLAIMS: [&str; 2] = ["claim", "refuted"];
const PREDICATES: [&str; 6] = ["all", "any", "confused", "dead_ending", "dead_ending_ge", "is_number"];

/// A place, a message and a hint.
pub type Problem = (Span, String, String);

#[derive(Default)]
pub struct Found {
    pub edits: Vec<Edit>,
    pub problems: Vec<Problem>,
    pub claim_calls: Vec<Span>,
    pub statements: Vec<Span>,
}

struct Rewriter<'a> {
    code: &'a str,
    /// Each parenthesis, and whether it opens.
    parentheses: Vec<(usize, bool)>,
    /// The globals that functions read. Changing one makes what a ruleset remembers unsafe.
    watched: BTreeSet<&'a str>,
    in_function: bool,
    found: Found,
}

pub fn rewrite(code: &str, tree: &AstStmt, names: &Names, is_expression: bool) -> Found {
    let tokens = Lexer::new(code, &DIALECT, CodeMap::new(String::new(), code.to_owned())).flatten();
    let parentheses = tokens.filter_map(|(at, token, _)| match token {
        Token::OpeningRound => Some((at, true)),
        Token::ClosingRound => Some((at, false)),
        _ => None,
    });
    let watched = names.readers.iter().flat_map(|reader| &reader.reads).map(String::as_str).collect();
    let mut rewriter =
        Rewriter { code, parentheses: parentheses.collect(), watched, in_function: false, found: Found::default() };
    for (name, spans) in
        names.bound.iter().filter(|(name, _)| CLAIMS.contains(&name.as_str()) || name.starts_with("__"))
    {
        rewriter.found.problems.push((
            spans[0],
            format!("`{name}` is reserved, so that no claim can go unchecked"),
            "choose another name".into(),
        ));
    }
    if is_expression {
        tree.visit_expr(|expression| rewriter.expression(expression, true));
    } else {
        rewriter.note_statements(tree);
        rewriter.statement(tree);
    }
    rewriter.found
}

fn is_comparison(operator: BinOp) -> bool {
    use BinOp::*;
    matches!(operator, Equal | NotEqual | Less | Greater | LessOrEqual | GreaterOrEqual | In | NotIn)
}

/// Whether an expression plainly gives true or false.
fn is_verdict(expression: &AstExpr) -> bool {
    match &expression.node {
        Expr::Not(_) => true,
        Expr::Op(_, BinOp::And | BinOp::Or, last) => is_verdict(last),
        Expr::Op(_, operator, _) => is_comparison(*operator),
        Expr::Call(callee, _) => {
            matches!(&callee.node, Expr::Identifier(name) if PREDICATES.contains(&name.ident.as_str()))
        }
        Expr::Tuple(items) => items.first().is_some_and(is_verdict),
        _ => false,
    }
}

fn has_call(expression: &AstExpr) -> bool {
    let mut found = matches!(expression.node, Expr::Call(..));
    expression.visit_expr(|inner| found |= has_call(inner));
    found
}

impl Rewriter<'_> {
    fn insert(&mut self, at: usize, text: &str) {
        self.found.edits.push(Edit { span: Span::at(at), text: text.to_owned() });
    }

    /// The parser leaves enclosing parentheses out of a span, so one may start or end inside a pair.
    fn balanced(&self, span: starlark::codemap::Span) -> Span {
        let span = span_of(span);
        let [first, end] =
            [span.start, span.end].map(|offset| self.parentheses.partition_point(|&(at, _)| at < offset));
        let (mut unopened, mut unclosed) = (0, 0);
        for &(_, opens) in &self.parentheses[first..end] {
            match (opens, unclosed) {
                (true, _) => unclosed += 1,
                (false, 0) => unopened += 1,
                (false, _) => unclosed -= 1,
            }
        }
        let start =
            first.checked_sub(unopened).filter(|_| unopened > 0).map_or(span.start, |index| self.parentheses[index].0);
        Span::new(
            start,
            self.parentheses
                .get((end + unclosed).wrapping_sub(1))
                .filter(|_| unclosed > 0)
                .map_or(span.end, |last| last.0 + 1),
        )
    }

    fn wrap(&mut self, expression: &AstExpr, call: &str) {
        let span = self.balanced(expression.span);
        self.insert(span.start, &format!(" {call}(")[usize::from(!self.follows_word(span.start))..]);
        self.expression(expression, false);
        self.insert(span.end, "))");
    }

    fn follows_word(&self, offset: usize) -> bool {
        self.code[..offset].ends_with(|last: char| last.is_alphanumeric())
    }

    fn note_statements(&mut self, statement: &AstStmt) {
        let span = self.balanced(statement.span);
        match &statement.node {
            Stmt::Statements(inner) => inner.iter().for_each(|inner| self.note_statements(inner)),
            _ if self.code[..span.start].ends_with('\n') => self.found.statements.push(span),
            _ => {}
        }
    }

    fn changes_watched(&self, target: &AstAssignTarget) -> bool {
        let mut changes = false;
        target.visit_lvalue(|name| changes |= self.watched.contains(name.ident.as_str()));
        !self.in_function && (changes || (matches!(target.node, AssignTarget::Index(_)) && !self.watched.is_empty()))
    }

    fn statement(&mut self, statement: &AstStmt) {
        match &statement.node {
            Stmt::Expression(expression) => {
                let is_method =
                    matches!(&expression.node, Expr::Call(callee, _) if matches!(callee.node, Expr::Dot(..)));
                match (is_method && !self.in_function && !self.watched.is_empty(), &expression.node) {
                    (true, _) => self.wrap(expression, "__changing("),
                    (_, Expr::Literal(_)) => self.expression(expression, false),
                    // Inside a function, or from a method, a bool may be a result that nobody needs.
                    _ if is_verdict(expression) || !(self.in_function || is_method) => {
                        self.wrap(expression, "__unused(True, ")
                    }
                    _ => self.wrap(expression, "__unused(False, "),
                }
            }
            Stmt::Assign(assign) if self.changes_watched(&assign.lhs) => {
                assign.lhs.visit_expr(|inner| self.expression(inner, false));
                self.wrap(&assign.rhs, "__changing(");
            }
            Stmt::AssignModify(target, operator, value) => self.modify(target, *operator, value),
            Stmt::For(repeat) if self.changes_watched(&repeat.var) => {
                self.expression(&repeat.over, false);
                self.before_first(&repeat.body);
                self.statement(&repeat.body);
            }
            other => {
                let was_in_function = self.in_function;
                self.in_function |= matches!(other, Stmt::Def(_));
                other.visit_children(|child| match child {
                    Visit::Stmt(inner) => self.statement(inner),
                    Visit::Expr(inner) => self.expression(inner, false),
                });
                self.in_function = was_in_function;
            }
        }
    }

    /// Starts a loop's body by noting that its variable has changed.
    fn before_first(&mut self, body: &AstStmt) {
        if let Stmt::Statements(inner) = &body.node {
            return inner.iter().take(1).for_each(|first| self.before_first(first));
        }
        let start = self.code[..span_of(body.span).start].trim_end_matches(['(']).len();
        let indent = self.code[..start].rsplit('\n').next().unwrap_or_default();
        self.insert(
            start,
            &if indent.trim().is_empty() { format!("__changing(None)\n{indent}") } else { "__changing(None); ".into() },
        );
    }

    /// Operators are rerouted only in expressions, so `x /= y` becomes `x = x / (y)`.
    fn modify(&mut self, target: &AstAssignTarget, operator: AssignOp, value: &AstExpr) {
        let (place, mut repeatable) = (self.balanced(target.span), true);
        target.visit_expr(|inner| repeatable &= !has_call(inner));
        target.visit_expr(|inner| self.expression(inner, false));
        let symbol = match operator {
            AssignOp::Subtract => "-",
            AssignOp::Divide => "/",
            AssignOp::FloorDivide => "//",
            AssignOp::Percent => "%",
            _ => "",
        };
        let at = self.code[place.end..].find(&format!("{symbol}=")).map_or(place.end, |at| place.end + at);
        if repeatable && !symbol.is_empty() {
            let text = format!("= {} {symbol}", &self.code[place.range()]);
            self.found.edits.push(Edit { span: Span::new(at, at + symbol.len() + 1), text });
        } else if symbol == "/" {
            let help = "put the index in a name first, or write `x = x / y`";
            self.found.problems.push((Span::new(at, at + 2), "`/=` cannot be exact after a call".into(), help.into()));
        }
        self.wrap(value, if self.changes_watched(target) { "__changing(" } else { "(" });
    }

    /// `is_claimed` says that the expression's truth is a claim's verdict, so its comparisons should show their sides.
    fn expression(&mut self, expression: &AstExpr, is_claimed: bool) {
        let span = span_of(expression.span);
        match &expression.node {
            Expr::Literal(AstLiteral::Float(_)) => {
                let text = &self.code[span.range()];
                let decimal =
                    text.split_once('.').filter(|(_, decimals)| decimals.len() < 19 && !text.contains(['e', 'E']));
                let exact = decimal.and_then(|(whole, decimals)| {
                    Some(format!(
                        "`{} / {}`",
                        format!("{whole}{decimals}").parse::<u128>().ok()?,
                        10u64.pow(decimals.len() as u32)
                    ))
                });
                let help = format!(
                    "arithmetic here is exact: write {}",
                    exact.unwrap_or("a fraction such as `1 / 10`".into())
                );
                self.found.problems.push((span, format!("`{text}` is a float, which would round"), help));
            }
            Expr::Op(left, operator, right) if is_claimed && is_comparison(*operator) => {
                for side in [left, right] {
                    let place = self.balanced(side.span);
                    self.wrap(side, &format!("__side({}, {}, ", place.start, place.end));
                }
            }
            Expr::Op(_, BinOp::And | BinOp::Or, _) | Expr::Not(_) => {
                expression.visit_expr(|inner| self.expression(inner, is_claimed))
            }
            Expr::Call(callee, arguments) if matches!(&callee.node, Expr::Identifier(name) if CLAIMS.contains(&name.ident.as_str())) =>
            {
                self.found.claim_calls.push(span);
                arguments.args.iter().for_each(|argument| self.expression(argument.expr(), true));
            }
            other => other.visit_expr(|inner| self.expression(inner, false)),
        }
    }
}
