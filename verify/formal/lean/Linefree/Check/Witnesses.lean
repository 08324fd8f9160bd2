import Linefree.Basic

/-! Witnesses: sets that are written out, and so are known to exist. -/

/-- The sets that `Fwith` counts. -/
def solutions (fixed : List (Nat × Bool)) (n : Nat) (lines : List Line) (k : Nat) : List Nat :=
  (List.range (2 ^ n)).filter fun s =>
    lineFree lines s && fixed.all (fun (c, mark) => s.testBit c == mark) && size n s == k

theorem length_solutions (fixed n lines k) :
    (solutions fixed n lines k).length = Fwith fixed n lines k :=
  List.countP_eq_length_filter.symm

theorem mem_solutions {fixed n lines k s} : s ∈ solutions fixed n lines k ↔
    s < 2 ^ n ∧ lineFree lines s ∧ (∀ pair ∈ fixed, s.testBit pair.1 = pair.2) ∧ size n s = k := by
  simp only [solutions, List.mem_filter, List.mem_range, Bool.and_eq_true, List.all_eq_true,
    beq_iff_eq, and_assoc]

def checkWitnesses (fixed : List (Nat × Bool)) (n : Nat) (lines : List Line) (k count : Nat)
    (witnesses : List Nat) : Except String Unit := do
  need (witnesses.length == count) "the witnesses do not number the count"
  need (distinct witnesses) "two witnesses are the same set"
  need (witnesses.all (· < 2 ^ n)) "a witness leaves the board"
  need (witnesses.all (size n · == k)) s!"a witness does not have {k} cells"
  need (witnesses.all (lineFree lines)) "a witness holds a line"
  need (witnesses.all fun s => fixed.all fun (c, mark) => s.testBit c == mark)
    "a witness disagrees with the fixed cells"

variable {fixed : List (Nat × Bool)} {n k count : Nat} {lines : List Line} {witnesses : List Nat}

theorem witnesses_are_solutions (h : checkWitnesses fixed n lines k count witnesses = .ok ()) :
    witnesses.length = count ∧ witnesses.Nodup ∧ witnesses ⊆ solutions fixed n lines k := by
  simp only [checkWitnesses, andThen_ok, need_ok, List.all_eq_true, decide_eq_true_eq,
    beq_iff_eq] at h
  obtain ⟨number, different, inside, sized, free, obey⟩ := h
  exact ⟨number, nodup_of_distinct different,
    fun s h => mem_solutions.mpr ⟨inside s h, free s h, obey s h, sized s h⟩⟩

theorem checkWitnesses_sound (h : checkWitnesses fixed n lines k count witnesses = .ok ()) :
    Fwith fixed n lines k ≥ count := by
  obtain ⟨rfl, different, solve⟩ := witnesses_are_solutions h
  exact length_solutions .. ▸ length_le_of_subset different solve
