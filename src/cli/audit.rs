//! `rungs audit`.

use super::Outcome;
use super::arguments::Audit;
use super::check::Ran;
use crate::diagnostic::{Diagnostic, Severity, counted};
use crate::site::audit;

pub fn run(options: &Audit) -> Outcome {
    let ran = Ran::new(&options.common, &options.selection.only)?;
    let checked = ran.checked();
    let mut report = ran.report(&checked);
    let severity = if options.strict { Severity::Error } else { Severity::Warning };
    let findings: Vec<Diagnostic> =
        checked.iter().flat_map(audit).map(|finding| Diagnostic { severity, ..finding }).collect();
    report.conclusion = format!("{} uncovered", counted(findings.len(), "number"));
    report.diagnostics.extend(findings);
    report.print(options.format)
}
