//! Which statements might change what a ruleset's function sees, and so spoil what its searches remember.

use starlark_syntax::syntax::ast::{AssignTarget, AstExpr, AstStmt, Expr, Stmt};
use starlark_syntax::syntax::uniplate::Visit;

use crate::script::session::span_of;

const MUTATORS: [&str; 11] =
    ["add", "append", "clear", "discard", "extend", "insert", "pop", "popitem", "remove", "setdefault", "update"];

/// What a call would change, if it is of a method that changes something.
pub fn mutated_by(call: &AstExpr) -> Option<&AstExpr> {
    let Expr::Call(callee, _) = &call.node else { return None };
    let Expr::Dot(receiver, method) = &callee.node else { return None };
    MUTATORS.contains(&method.as_str()).then_some(receiver)
}

pub fn name_of(expression: &AstExpr) -> Option<&str> {
    if let Expr::Identifier(name) = &expression.node { Some(&name.ident) } else { None }
}

fn is_new_container(expression: &AstExpr) -> bool {
    match &expression.node {
        Expr::List(_) | Expr::Dict(_) | Expr::ListComprehension(..) | Expr::DictComprehension(..) => true,
        Expr::Call(callee, _) => matches!(name_of(callee), Some("dict" | "list" | "set" | "sorted")),
        _ => false,
    }
}

/// Whether, up to an offset, the scope only ever binds the name to a new container and hands it to nothing.
/// Changing such a container is safe, which keeps `results.append(value(p))` in a loop from repeating its searches.
pub fn is_private(name: &str, scope: &AstStmt, until: usize) -> bool {
    let (mut made, mut shared) = (false, false);
    look(Visit::Stmt(scope), name, until, &mut made, &mut shared);
    made && !shared
}

fn look(
    node: Visit<starlark_syntax::syntax::ast::AstNoPayload>,
    name: &str,
    until: usize,
    made: &mut bool,
    shared: &mut bool,
) {
    let mut skipped = None;
    match &node {
        Visit::Stmt(statement) if span_of(statement.span).start >= until => return,
        Visit::Stmt(statement) => match &statement.node {
            Stmt::Assign(assign) => match &assign.lhs.node {
                AssignTarget::Identifier(bound) if bound.ident == name && is_new_container(&assign.rhs) => *made = true,
                AssignTarget::Index(parts) => skipped = Some(&parts.0),
                _ => assign.lhs.visit_lvalue(|bound| *shared |= bound.ident == name),
            },
            Stmt::AssignModify(target, ..) if let AssignTarget::Index(parts) = &target.node => skipped = Some(&parts.0),
            Stmt::For(repeat) => repeat.var.visit_lvalue(|bound| *shared |= bound.ident == name),
            Stmt::Def(def) => {
                *shared |= def.params.iter().any(|one| one.ident().is_some_and(|bound| bound.ident == name))
            }
            _ => {}
        },
        Visit::Expr(expression) => match &expression.node {
            Expr::Identifier(used) => *shared |= used.ident == name,
            Expr::Dot(receiver, _) => skipped = Some(receiver),
            Expr::Index(parts) => skipped = Some(&parts.0),
            _ => {}
        },
    }
    let skipped = skipped.filter(|receiver| name_of(receiver).is_some());
    node.visit_children(|child| {
        if !matches!((&child, skipped), (Visit::Expr(inner), Some(receiver)) if std::ptr::eq(*inner, receiver)) {
            look(child, name, until, made, shared);
        }
    });
}
