"""Vintages, roll rates and migration."""

WORDS = {
    "title.vintage": ("Vintage", "Vintage 账龄分析"),
    "title.migration": ("Migration matrix", "迁移矩阵"),
    "title.roll_rates": ("Roll rates", "滚动率"),
    "panel.moves": ("All periods", "各期合计"),
    "panel.forward": ("Forward roll", "向前滚动率"),
    "axis.mob": ("Months on book", "账龄（MOB）"),
    "axis.ever_bad_rate": ("Ever bad", "累计坏样本率"),
    "axis.current_bad_rate": ("Bad in the month", "当期坏样本率"),
    "axis.ever_amount_bad_rate": ("Ever bad, by amount", "金额口径累计逾期率"),
    "axis.current_amount_bad_rate": ("Bad in the month, by amount", "金额口径当期逾期率"),
    "axis.from_state": ("From", "期初状态"),
    "axis.to_state": ("To", "期末状态"),
    "axis.start_period": ("Starting period", "观察期"),
    "axis.forward_roll": ("Share that worsens", "恶化占比"),
    "line.older": ("Oldest cohort", "最早批次"),
    "line.newer": ("Newest cohort", "最新批次"),
    "line.few_starts": ("Under {count} loans", "不足 {count} 笔"),
    "line.maturity": ("{share} of bads seen", "{share} 坏样本已暴露"),
    "head.maturity": (
        "{share} of bads appear by month {mob} on book",
        "{share} 的坏样本在 MOB {mob} 及之前暴露",
    ),
    "head.maturity_brief": ("{share} by month {mob}", "MOB {mob} 暴露 {share}"),
    "head.no_bads": ("No bads yet", "尚无坏样本"),
    "move.improved": ("Improve", "好转"),
    "move.stayed": ("Stay", "维持"),
    "move.worsened": ("Worsen", "恶化"),
    "move.left": ("Leave", "退出"),
    "bin.left": ("Left", "退出"),
    "cell.mob": ("MOB {mob}", "MOB {mob}"),
    "note.cohorts": (
        "Loans: {loans:,}; cohorts: {cohorts}",
        "共 {loans:,} 笔，{cohorts} 个放款批次",
    ),
    "note.too_young": ("{count:,} in cohorts too young to show", "批次账龄不足 {count:,} 笔"),
    "note.past_due": ("Bad is more than {days} days past due", "逾期超过 {days} 天为坏"),
    "note.vintage_ever": (
        "Rates are of the whole cohort, closed loans included; a loan once bad stays bad",
        "分母为整个批次（含已结清），曾经变坏即计为坏",
    ),
    "note.vintage_current": (
        "Rates are of the whole cohort, closed loans included",
        "分母为整个批次（含已结清）",
    ),
    "note.by_amount": ("Loans count by the amount lent", "按放款金额计"),
    "note.balance_ever": (
        "The balance on first going bad is divided by the amount lent",
        "分子为首次变坏时的余额，分母为放款金额",
    ),
    "note.balance_current": (
        "The bad balance is divided by the amount lent",
        "分子为当期逾期余额，分母为放款金额",
    ),
    "note.unlabelled_months": (
        "{count:,} rows have no outcome and add no bads",
        "{count:,} 行无表现，不计为坏",
    ),
    "note.late_cohorts": (
        "The data lacks the first months of {count} of the cohorts, and so their early bads and "
        "closures",
        "{count} 个批次缺少早期账龄数据，此前的逾期与结清未计入",
    ),
    "note.loans": ("{count:,} loans", "共 {count:,} 笔"),
    "note.starts": ("{count:,} starts", "共 {count:,} 笔次"),
    "note.no_state": ("{count:,} with no state before", "无期初状态 {count:,}"),
    "note.gap": ("{count:,} that end in a gap", "期末记录缺失 {count:,}"),
    "note.beyond": ("{count:,} that end outside the data", "表现期未满 {count:,}"),
    "note.bandwidths": (
        "{counts}; bandwidth {upper} upper, {lower} lower",
        "{counts}；矩阵加权带宽：上三角 {upper}，下三角 {lower}",
    ),
    "note.horizon": ("Periods from start to end: {horizon}", "表现期为 {horizon} 期"),
    "note.row_shares": ("Shares are of each row’s loans", "比例按期初状态的笔数计"),
    "note.row_amount_shares": (
        "Shares are of each row’s amount; counts are of loans",
        "比例为金额口径，数字为笔数",
    ),
    "result.moves": (
        "{n:,} starts: {improved:.2%} improve, {stayed:.2%} stay, {worsened:.2%} worsen, "
        "{left:.2%} leave",
        "共 {n:,} 笔次：好转 {improved:.2%}，维持 {stayed:.2%}，"
        "恶化 {worsened:.2%}，退出 {left:.2%}",
    ),
}
