"""Every name that `cat_cli` exports."""

from cat_cli.api.build import Built, build
from cat_cli.api.check import Findings, check
from cat_cli.api.explain import Explanation, explain
from cat_cli.api.fit import fit, save_fit
from cat_cli.api.import_bank import import_bank
from cat_cli.api.import_network import import_network
from cat_cli.api.load import load_bank, load_exam, load_network
from cat_cli.api.records import Verification, load_cohort, load_record, verify_record
from cat_cli.api.report import save_report
from cat_cli.api.responses import load_responses, load_skills, save_responses
from cat_cli.api.shorten import shorten
from cat_cli.api.sit import resume_exam, start_exam
from cat_cli.api.studies import compare_criteria, evaluate, save_study, simulate
from cat_cli.engine.sdp import Sdp
from cat_cli.errors import (
    CatError,
    ExamInterruptedError,
    FaultsError,
    ImpossibleAnswerError,
    InputError,
    InvalidAnswerError,
)
from cat_cli.exam.cohort import Cohort
from cat_cli.exam.record import Record, Result, Shown
from cat_cli.exam.sitting import Feedback, Sitting
from cat_cli.fitting.result import Fit
from cat_cli.model.bank import Bank
from cat_cli.model.network import Network
from cat_cli.model.responses import Responses
from cat_cli.studies.compare import Comparison
from cat_cli.studies.evaluate import Evaluation
from cat_cli.studies.protocol import Protocol
from cat_cli.studies.shorten import ShortPaper

__all__ = [
    "Bank",
    "Built",
    "CatError",
    "Cohort",
    "Comparison",
    "Evaluation",
    "ExamInterruptedError",
    "Explanation",
    "FaultsError",
    "Feedback",
    "Findings",
    "Fit",
    "ImpossibleAnswerError",
    "InputError",
    "InvalidAnswerError",
    "Network",
    "Protocol",
    "Record",
    "Responses",
    "Result",
    "Sdp",
    "ShortPaper",
    "Shown",
    "Sitting",
    "Verification",
    "build",
    "check",
    "compare_criteria",
    "evaluate",
    "explain",
    "fit",
    "import_bank",
    "import_network",
    "load_bank",
    "load_cohort",
    "load_exam",
    "load_network",
    "load_record",
    "load_responses",
    "load_skills",
    "resume_exam",
    "save_fit",
    "save_report",
    "save_responses",
    "save_study",
    "shorten",
    "simulate",
    "start_exam",
    "verify_record",
]
