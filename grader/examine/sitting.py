"""One submission's turn with the examiner."""

import dataclasses
from typing import TYPE_CHECKING, Any

from grader.errors import GraderError
from grader.examine import bans, rules
from grader.examine.calling import Host, program_of
from grader.examine.follow import Helper, all_uses
from grader.examine.plan import WHOLE, Plan
from grader.examine.run import Run
from grader.marks.credit import best_run
from grader.marks.findings import Failure, Finding, Findings
from grader.rubric.model import Limits
from grader.workers.budget import Budget
from grader.workers.runtime import Program, Runtime
from grader.workers.worker import Answerer, Calls

if TYPE_CHECKING:
    from grader.examine.examiner import Examiner


_UNDISTURBING = ("correct", "manual", "missing")


def our_fault(error: Exception) -> Finding:
    """A bug of ours must neither cost a mark nor stop the class. Trouble with the machine does stop it."""
    if isinstance(error, GraderError | OSError):
        raise error
    return Finding("ungraded", review=[f"grader itself failed on this: {error!r:.300}"])


class Sitting:
    def __init__(self, examiner: "Examiner", plan: Plan, known: Findings) -> None:
        self._examiner, self._plan, self._known = examiner, plan, known
        self._assignment, self._rubric = examiner.assignment, examiner.assignment.rubric
        self._programs: dict[str, Program] = {}
        self._hosts: dict[str, Host] = {}
        self._helped: Host | None = None
        self.findings = Findings(keys=plan.keys)
        for runtime, entry in plan.entries.values():
            if entry not in self._hosts:
                program = self._programs[entry] = program_of(self._assignment, plan.located.files, entry)
                self._hosts[entry] = Host(
                    examiner.runtimes[runtime], examiner.runtimes[runtime].prepare(program)
                )
                self.findings.sources |= self._hosts[entry].source.texts
                self.findings.runtimes |= dict.fromkeys(self._hosts[entry].source.texts, runtime)
                self.findings.runtime = self.findings.runtime or runtime

    def question(self, name: str) -> None:
        question = self._rubric.questions[name]
        if self._known.keys.get(name) == self._plan.keys[name]:
            runs = self._known.questions[name]
        elif name not in self._plan.entries:
            reason = self._plan.located.absent.get(question.module, f"{question.function} was not found.")
            runs = [Finding("missing", failure=Failure(reason), loaded=False)]
        else:
            entry = self._plan.entries[name][1]
            host, program = self._hosts[entry], self._programs[entry]
            try:
                runs = [self._capture(name, host)] if question.manual else self._graded(name, host, program)
                rules.note_toolboxes(runs, host.runtime, program, question)
            except Exception as error:
                runs = [our_fault(error)]
            rules.flag_large_code(runs, host.source)
            rules.excuse_starter_lines(runs, self._assignment)
            if not (host.runtime.shares_process and all(run.verdict in _UNDISTURBING for run in runs)):
                host.close()
            if self._helped:
                self._helped.close()
        self.findings.questions[name] = runs

    def _capture(self, name: str, host: Host) -> Finding:
        question = self._rubric.questions[name]
        calls = Calls(question.function, 1, host.runtime.pack([[]]), outputs=0)
        outcome = host.call(calls, question.limits or Limits())[0]
        remarks = [outcome.value] if isinstance(outcome.value, str) else []
        remarks += [f"[{outcome.fault.message}]"] if outcome.fault else []
        return Finding(
            "manual",
            printing=list(outcome.printers),
            captured="\n".join([outcome.printed.strip(), *remarks]).strip()[:4000],
        )

    def _graded(self, name: str, host: Host, program: Program) -> list[Finding]:
        question = self._rubric.questions[name]
        uses = host.runtime.names_used(program, question.function) if question.ban else []
        banned = bans.banned_use(uses, question.ban)
        if banned and not self._is_charged_elsewhere(name, host.runtime, program):
            return [banned]
        budget = Budget((question.limits or Limits()).total_cpu)
        runs = self._runs(name, host, budget)
        if banned and self._assignment.reference:
            runs = self._follow_through(name, program, runs[0], budget, must=True)
        else:
            runs += self._follow_through(name, program, runs[0], budget)
        findings = [run.finding for run in runs]
        best = best_run(findings, question, self._rubric.deductions)
        if best.verdict == "correct":
            findings = [best]
        else:
            for run in runs:  # any of them may come to count if the rubric's credits change
                run.explain(self._examiner.shrink if run.finding is best else None)
        for finding in findings:
            finding.review += bans.doubts(uses, question.ban) if finding.loaded else []
        return findings

    def _is_charged_elsewhere(self, name: str, runtime: Runtime, program: Program) -> bool:
        """Whether it reaches banned names only through functions that have lost their own marks for one."""
        questions = self._rubric.questions
        charged = [
            questions[used].function
            for used in self._helpers(name)
            if any(run.behaviour.startswith("ban ") for run in self.findings.questions.get(used, []))
        ]
        if not charged:
            return False
        uses = runtime.names_used(program, questions[name].function, charged)
        return not bans.banned_use(uses, questions[name].ban)

    def _helpers(self, name: str) -> list[str]:
        """The reference never stands in for the very function that is being marked."""
        questions = self._rubric.questions
        return [used for used in all_uses(questions, name) if questions[used].call != questions[name].call]

    def _runs(self, name: str, host: Host, budget: Budget) -> list[Run]:
        runs: list[Run] = []
        for paper in self._examiner.papers(name, host.runtime):
            runs.append(Run(paper, host, budget))
            if runs[-1].finding.verdict == "correct":
                return runs[-1:]
            if not runs[-1].finding.loaded or runs[-1].finding.verdict in ("timeout", "missing"):
                break
            host.close()
        return runs

    def _follow_through(
        self, name: str, program: Program, unaided: Run, budget: Budget, must: bool = False
    ) -> list[Run]:
        """Runs in which the reference stands in for the wrong functions that this question may use."""
        questions, runtime = self._rubric.questions, unaided.host.runtime
        wrong = [used for used in self._helpers(name) if not self._right_unaided(used)]
        settled = unaided.finding.verdict in ("correct", "missing") and not must
        if not wrong or not self._assignment.reference or settled:
            return []
        ask = [(used, self._module(used), questions[used].function) for used in wrong]
        helper = Helper(
            self._examiner.solver, wrong, unaided.paper.judge.dialect, unaided.paper.caller.limits.total_cpu
        )
        source = runtime.prepare(dataclasses.replace(program, ask=ask))
        self._helped = Host(runtime, source, self._charged(helper, wrong, budget))
        runs = self._runs(name, self._helped, budget)
        for run in runs:
            run.finding.helped_by = [used for used in wrong if used in helper.asked]
            if helper.unanswered and run.finding.verdict != "correct":
                run.finding.review.append(f"follow-through was not possible: {helper.unanswered}")
        cut_short = any(run.out_of_time for run in runs)
        return runs if must or helper.asked or cut_short or not unaided.finding.loaded else []

    def _charged(self, helper: Helper, allowed: list[str], budget: Budget) -> Answerer:
        """The helper, with the reference's time charged to the question that asks."""

        def answer(question: str, arguments: list[Any], named: dict[str, Any]) -> tuple[str, Any]:
            if question not in allowed:
                return helper(question, arguments, named)  # which refuses
            reference = self._examiner.solver(question).host
            before = reference.spent
            reply = helper(question, arguments, named)
            budget.charge_reference(reference.spent - before)
            return reply

        return answer

    def _module(self, name: str) -> str:
        entry = self._plan.entries.get(name)
        return entry[1].rpartition(".")[0] if entry else self._rubric.questions[name].module

    def _right_unaided(self, name: str) -> bool:
        return any(
            run.verdict == "correct" and not run.helped_by for run in self.findings.questions.get(name, [])
        )

    def whole(self, wanted: bool) -> None:
        findings, located = self.findings, self._plan.located
        findings.review = located.review
        if self._known.keys.get(WHOLE) == self._plan.keys[WHOLE]:
            findings.breaches, findings.whole_file = self._known.breaches, self._known.whole_file
            return
        findings.breaches = list(located.breaches)
        if wanted:
            questions = self._rubric.questions
            functions = [
                (self._hosts[e].runtime, self._programs[e], questions[n])
                for n, (_, e) in self._plan.entries.items()
            ]
            findings.breaches += rules.toolbox_breaches(functions, self._rubric)
        if wanted and (entry := located.entries.get(self._rubric.file or "")) in self._hosts:
            host = self._hosts[entry]
            findings.breaches += rules.body_breaches(host, entry, self._assignment)
            findings.whole_file = rules.run_whole_file(host.runtime, self._programs[entry], self._assignment)

    def close(self) -> None:
        for host in filter(None, [*self._hosts.values(), self._helped]):
            host.close()
