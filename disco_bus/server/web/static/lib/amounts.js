// Spend and budgets in words, as schema/amounts.py has them.

export const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

/** No cost is so small that it reads as none. */
function dollars(usd) {
  if (usd > 0 && usd < 0.0001) return "under $0.0001";
  const digits = usd > 0 && usd < 0.01 ? 4 : 2;
  return `$${usd.toLocaleString([], { minimumFractionDigits: digits, maximumFractionDigits: digits })}`;
}

/** Nothing, if no cost was reported or is owed. */
export function spent(usage) {
  if (!usage) return "";
  const tokens = usage.input_tokens + usage.output_tokens;
  const known = [usage.cost_usd !== null && dollars(usage.cost_usd), tokens && counted(tokens, "token")].filter(Boolean).join(", ");
  return [known, usage.unknown_runs && `${counted(usage.unknown_runs, "run")} of unknown cost`].filter(Boolean).join(", and ");
}

export const left = ({ usd, tokens, runs }) =>
  [usd !== null && dollars(usd), tokens !== null && counted(tokens, "token"), runs !== null && counted(runs, "run")].filter(Boolean).join(", ");
