import Std.Sat.CNF.Basic
import Linefree.Check.Witnesses

/-! The CNF of a `count` certificate, and the proof that every solution which is no witness gives
a model of it. Variables are numbered from 0 here, and from 1 in the files. -/

open Std.Sat

abbrev Clause := CNF.Clause Nat

/-- A literal or a constant. -/
inductive Signal where
  | constant (value : Bool)
  | literal (index : Nat) (positive : Bool)
  deriving DecidableEq

def Signal.not : Signal → Signal
  | constant value => constant !value
  | literal index positive => literal index !positive

def Signal.eval (model : Nat → Bool) : Signal → Bool
  | constant value => value
  | literal index positive => model index == positive

theorem Signal.eval_not (model : Nat → Bool) (signal : Signal) :
    signal.not.eval model = !signal.eval model := by
  rcases signal with _ | ⟨_, _ | _⟩ <;> simp [Signal.not, Signal.eval]

/-- A clause with a true constant is left out, and false constants are dropped. -/
def clauseOf (signals : List Signal) : Option Clause :=
  if .constant true ∈ signals then none
  else some (signals.filterMap fun
    | .constant _ => none
    | .literal index positive => some (index, positive))

theorem eval_clauseOf {model : Nat → Bool} {signals : List Signal} {clause : Clause}
    (made : clauseOf signals = some clause) (holds : signals.any (·.eval model)) :
    clause.eval model := by
  simp only [clauseOf, Option.ite_none_left_eq_some, Option.some.injEq] at made
  obtain ⟨noTrue, rfl⟩ := made
  obtain ⟨signal, member, value⟩ := List.any_eq_true.mp holds
  cases signal with
  | constant _ => exact (noTrue (value ▸ member)).elim
  | literal index positive =>
    exact List.any_eq_true.mpr ⟨(index, positive), List.mem_filterMap.mpr ⟨_, member, rfl⟩, value⟩

/-- "j or more of the order's first i cells are marked", given that k of n are. -/
def reaches (n k i j : Nat) : Signal :=
  if j > min i k then .constant false
  else if j ≤ i - (n - k) then .constant true
  else .literal (n + ((j - 1) * (n - k) + (i - j))) true

/-- With c the cell after the first i: j is reached with c just if it was reached before, or c is
marked and j − 1 was reached. -/
def counterRules (n k i j c : Nat) : List (List Signal) :=
  let now := reaches n k (i + 1) j
  let before := reaches n k i j
  let fewer := reaches n k i (j - 1)
  let cell := Signal.literal c true
  [[before.not, now], [fewer.not, cell.not, now], [now.not, before, cell], [now.not, fewer]]

def counter (n k : Nat) (order : List Nat) : List Clause :=
  order.zipIdx.flatMap fun (c, i) =>
    let least := max 1 (i + 1 - (n - k))
    let most := min (i + 1) (k + 1)
    (List.range' least (most + 1 - least)).flatMap fun j =>
      (counterRules n k i j c).filterMap clauseOf

/-- Any other set of the same size marks a cell that the witness does not. -/
def differs (fixed : List (Nat × Bool)) (n witness : Nat) : Clause :=
  ((List.range n).filter fun c => !witness.testBit c && !fixed.contains (c, false)).map (·, true)

def clauses (fixed : List (Nat × Bool)) (n : Nat) (lines : List Line) (k : Nat)
    (witnesses order : List Nat) : List Clause :=
  lines.map (·.map (·, false)) ++ fixed.map ([·]) ++
    if k > n then [[]] else counter n k order ++ witnesses.map (differs fixed n)

/-- The model that a set gives: its marks, and then the true value of each counter variable. -/
def modelOf (n k : Nat) (order : List Nat) (s index : Nat) : Bool :=
  if index < n then s.testBit index
  else
    let j := (index - n) / (n - k) + 1
    let i := (index - n) % (n - k) + j
    j ≤ (order.take i).countP s.testBit

variable {n k s : Nat} {order : List Nat}

/-- Of k marks in n cells, the first i cells hold at most i and k, and at least k − (n − i). -/
theorem prefix_bounds (ordered : order.Perm (List.range n)) (sized : size n s = k) (i : Nat) :
    let marks := (order.take i).countP s.testBit
    marks ≤ i ∧ marks ≤ k ∧ k ≤ marks + (n - i) := by
  have length : order.length = n := by simpa using ordered.length_eq
  have total : (order.take i).countP s.testBit + (order.drop i).countP s.testBit = k := by
    rw [← List.countP_append, List.take_append_drop, ordered.countP_eq, ← sized, size]
  have first := List.countP_le_length (p := s.testBit) (l := order.take i)
  have last := List.countP_le_length (p := s.testBit) (l := order.drop i)
  simp only [List.length_take, List.length_drop] at first last
  omega

theorem size_le (n s : Nat) : size n s ≤ n := by grind [size, List.countP_le_length]

theorem eval_reaches (ordered : order.Perm (List.range n)) (sized : size n s = k) {i : Nat}
    (inside : i ≤ n) (j : Nat) :
    (reaches n k i j).eval (modelOf n k order s) =
      decide (j ≤ (order.take i).countP s.testBit) := by
  have bounds := prefix_bounds ordered sized i
  have := size_le n s
  unfold reaches
  split
  · simp [Signal.eval]; omega
  split
  · simp [Signal.eval]; omega
  · have column : i - j < n - k := by omega
    have quotient : ((j - 1) * (n - k) + (i - j)) / (n - k) + 1 = j := by
      rw [Nat.mul_comm, Nat.mul_add_div (by omega), Nat.div_eq_of_lt column]
      omega
    have rest : ((j - 1) * (n - k) + (i - j)) % (n - k) + j = i := by
      rw [Nat.mul_add_mod_self_right, Nat.mod_eq_of_lt column]
      omega
    simp only [Signal.eval, modelOf, Nat.add_sub_cancel_left, quotient, rest, beq_true]
    exact if_neg (by omega)

theorem eval_counter (ordered : order.Perm (List.range n)) (sized : size n s = k) :
    ∀ clause ∈ counter n k order, clause.eval (modelOf n k order s) := by
  simp only [counter, List.mem_flatMap, List.mem_filterMap, List.mem_zipIdx_iff_getElem?]
  rintro clause ⟨⟨c, i⟩, place, j, -, signals, rule, made⟩
  have inside : i < n := by grind [ordered.length_eq]
  have onBoard : c < n := List.mem_range.mp (ordered.subset (List.mem_of_getElem? place))
  have cell : (Signal.literal c true).eval (modelOf n k order s) = s.testBit c := by
    simp [Signal.eval, modelOf, onBoard]
  have step : (order.take (i + 1)).countP s.testBit =
      (order.take i).countP s.testBit + if s.testBit c then 1 else 0 := by
    simp [List.take_add_one, place, List.countP_cons]
  refine eval_clauseOf made ?_
  simp only [counterRules, List.mem_cons, List.not_mem_nil, or_false] at rule
  rcases rule with rfl | rfl | rfl | rfl <;>
    simp only [List.any_cons, List.any_nil, Signal.eval_not, cell, step,
      eval_reaches ordered sized inside, eval_reaches ordered sized (Nat.le_of_lt inside)] <;>
    cases s.testBit c <;> simp <;> omega

/-- A set that lies inside another of the same size is that set. -/
theorem eq_of_inside {witness : Nat} (small : s < 2 ^ n) (alsoSmall : witness < 2 ^ n)
    (sized : size n s = size n witness) (inside : ∀ c < n, s.testBit c → witness.testBit c) :
    s = witness := by
  have split := List.countP_eq_countP_filter_add (List.range n) witness.testBit s.testBit
  have shared : ((List.range n).filter s.testBit).countP witness.testBit = size n s := by
    rw [List.countP_filter]
    exact List.countP_congr (by grind)
  have extra : ((List.range n).filter (!s.testBit ·)).countP witness.testBit = 0 := by
    simp only [size] at sized shared
    omega
  refine Nat.eq_of_testBit_eq fun c => ?_
  by_cases onBoard : c < n
  · grind [List.countP_eq_zero.mp extra c]
  · have := Nat.pow_le_pow_right Nat.two_pos (Nat.le_of_not_lt onBoard)
    rw [Nat.testBit_lt_two_pow (by omega), Nat.testBit_lt_two_pow (by omega)]

variable {fixed : List (Nat × Bool)} {lines : List Line}

theorem eval_differs {witness : Nat} (solves : s ∈ solutions fixed n lines k)
    (alsoSolves : witness ∈ solutions fixed n lines k) (other : s ≠ witness) :
    (differs fixed n witness).eval (modelOf n k order s) := by
  have ⟨small, _, obeys, sized⟩ := mem_solutions.mp solves
  have ⟨alsoSmall, _, _, alsoSized⟩ := mem_solutions.mp alsoSolves
  have ⟨c, onBoard, marked, new⟩ : ∃ c < n, s.testBit c ∧ ¬witness.testBit c := by
    simpa using mt (eq_of_inside small alsoSmall (by omega)) other
  have loose : (c, false) ∉ fixed := fun h => by simpa [marked] using obeys _ h
  exact List.any_eq_true.mpr ⟨(c, true), by simp [differs, *], by simp [modelOf, *]⟩

/-- Every solution that is no witness satisfies every clause. -/
theorem eval_clauses {witnesses : List Nat} (ordered : order.Perm (List.range n))
    (lineCells : ∀ line ∈ lines, ∀ c ∈ line, c < n) (fixedCells : ∀ pair ∈ fixed, pair.1 < n)
    (witnessed : witnesses ⊆ solutions fixed n lines k) (solves : s ∈ solutions fixed n lines k)
    (other : s ∉ witnesses) :
    ∀ clause ∈ clauses fixed n lines k witnesses order, clause.eval (modelOf n k order s) := by
  have ⟨_, free, obeys, sized⟩ := mem_solutions.mp solves
  have fits : ¬k > n := Nat.not_lt.mpr (sized ▸ size_le n s)
  simp only [clauses, if_neg fits, List.mem_append, List.mem_map]
  rintro clause ((⟨line, member, rfl⟩ | ⟨pair, member, rfl⟩) | counted | ⟨witness, member, rfl⟩)
  · have ⟨c, onLine, unmarked⟩ : ∃ c ∈ line, s.testBit c = false := by
      simpa using List.all_eq_true.mp free line member
    exact List.any_eq_true.mpr ⟨(c, false), by simpa, by simp [modelOf, lineCells _ member, *]⟩
  · simp [modelOf, fixedCells pair member, obeys pair member]
  · exact eval_counter ordered sized clause counted
  · exact eval_differs solves (witnessed member) fun same => other (same ▸ member)
