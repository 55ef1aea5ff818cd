import { type Turn, turnOf } from "../../debate/progress/next.ts";
import { type Compliance, complianceOf } from "../../debate/rules/compliance.ts";
import type { Role } from "../../debate/state/issue.ts";
import type { RoleConfig, Session } from "../../debate/state/session.ts";

export interface RoleSummary {
  config: RoleConfig;
  nextRole: Turn;
  averageScores: Partial<Record<Role, number>>;
  rounds: RoundScore[];
}

interface RoundScore extends Compliance {
  round: number;
  role: Role;
  independentAsReported?: boolean;
}

export function roleSummaryOf(session: Session): RoleSummary {
  const rounds = session.rounds.map(({ number, role, tally, independent }) => ({
    round: number,
    role,
    ...complianceOf(tally),
    independentAsReported: independent,
  }));
  const averageScores = { verifier: averageScore(rounds, "verifier"), critic: averageScore(rounds, "critic") };
  return { config: session.roleConfig, nextRole: turnOf(session), averageScores, rounds };
}

function averageScore(rounds: readonly RoundScore[], role: Role): number | undefined {
  const scores = rounds.filter((round) => round.role === role).map(({ score }) => score);
  return scores.length > 0 ? Math.round(scores.reduce((a, b) => a + b) / scores.length) : undefined;
}
