import Std.Tactic.BVDecide.LRAT.Checker
import Linefree.Check.Encoding

/-! An exact count: the witnesses are solutions, and a refutation shows that there is no other.
Lean's own verified LRAT checker replays the refutation. -/

open Std.Sat Std.Tactic.BVDecide

/-- `refutation` is given the CNF, since the steps of a file must be renumbered to fit it. -/
def checkCount (fixed : List (Nat × Bool)) (n : Nat) (lines : List Line) (k count : Nat)
    (witnesses order : List Nat) (refutation : CNF Nat → Array LRAT.IntAction) :
    Except String Unit := do
  checkWitnesses fixed n lines k count witnesses
  need (isOrder n order) "the order does not list every cell once"
  need (lines.all (·.all (· < n))) "a line leaves the board"
  need (fixed.all (·.1 < n)) "a fixed cell is not on the board"
  let cnf : CNF Nat := ⟨(clauses fixed n lines k witnesses order).toArray⟩
  need (LRAT.check (refutation cnf) cnf) "the LRAT proof does not refute the CNF of this claim"

theorem checkCount_sound {fixed n lines k count witnesses order refutation}
    (h : checkCount fixed n lines k count witnesses order refutation = .ok ()) :
    Fwith fixed n lines k = count := by
  simp only [checkCount, andThen_ok, need_ok, List.all_eq_true, decide_eq_true_eq] at h
  obtain ⟨witnessed, ordered, lineCells, fixedCells, refuted⟩ := h
  obtain ⟨number, -, solve⟩ := witnesses_are_solutions witnessed
  have noOther : solutions fixed n lines k ⊆ witnesses := by
    refine fun s solves => Decidable.byContradiction fun other => ?_
    have satisfied := eval_clauses (perm_of_isOrder ordered) lineCells fixedCells solve solves other
    have unsatisfied := LRAT.check_sound _ _ refuted (modelOf n k order s)
    rw [CNF.eval, List.all_toArray, List.all_eq_true.mpr satisfied] at unsatisfied
    contradiction
  have atMost := length_le_of_subset (List.nodup_range.filter _) noOther
  rw [← solutions, length_solutions, number] at atMost
  exact Nat.le_antisymm atMost (checkWitnesses_sound witnessed)
