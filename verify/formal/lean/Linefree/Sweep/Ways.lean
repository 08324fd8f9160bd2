import Linefree.Basic

/-! Counting sets one cell at a time. This agrees with the definition of F, in any order. -/

def Marks.set (m : Marks) (c : Nat) (mark : Bool) : Marks := fun d => if d = c then mark else m d

open Classical in
/-- The number of ways to mark k of `cells` so that `P` holds. There is none if k is negative. -/
noncomputable def ways : (cells : List Nat) → (P : Marks → Prop) → (k : Int) → Nat
  | [], P, k => if k = 0 ∧ P fun _ => false then 1 else 0
  | c :: cells, P, k =>
    ways cells (fun m => P (m.set c false)) k + ways cells (fun m => P (m.set c true)) (k - 1)

theorem ways_false (cells : List Nat) (k : Int) : ways cells (fun _ => False) k = 0 := by
  induction cells generalizing k <;> simp [ways, *]

theorem Marks.set_comm (m : Marks) {c d : Nat} (h : c ≠ d) (a b : Bool) :
    (m.set c a).set d b = (m.set d b).set c a := by
  funext e
  grind [Marks.set]

/-- The order of the cells does not matter. -/
theorem ways_perm {cells others : List Nat} (h : cells.Perm others) (P : Marks → Prop) (k : Int) :
    ways cells P k = ways others P k := by
  induction h generalizing P k with
  | nil => rfl
  | cons c _ ih => simp only [ways, ih]
  | trans _ _ first second => rw [first, second]
  | swap c d cells =>
    by_cases same : c = d
    · rw [same]
    · simp only [ways, Marks.set_comm _ same]
      omega

/-! Bit n of a number is the mark of cell n. -/

theorem set_false_testBit {n s : Nat} (h : s < 2 ^ n) :
    Marks.set s.testBit n false = s.testBit := by
  funext c
  grind [Marks.set, Nat.testBit_lt_two_pow h]

theorem set_true_testBit {n s : Nat} (h : s < 2 ^ n) :
    Marks.set s.testBit n true = (2 ^ n + s).testBit := by
  funext c
  have := Nat.two_pow_add_eq_or_of_lt h 1
  rw [Nat.mul_one] at this
  grind [Marks.set]

theorem size_succ_of_lt {n s : Nat} (h : s < 2 ^ n) : size (n + 1) s = size n s := by
  simp [size, List.range_succ, Nat.testBit_lt_two_pow h]

theorem size_two_pow_add {n s : Nat} (h : s < 2 ^ n) : size (n + 1) (2 ^ n + s) = size n s + 1 := by
  simp only [size, List.range_succ, List.countP_append, ← set_true_testBit h]
  congr 1
  · exact List.countP_congr (by grind [Marks.set])
  · simp [Marks.set]

/-- The numbers below 2^(n+1) are those that leave cell n unmarked, and then those that mark it. -/
theorem ways_range (n : Nat) (p : Marks → Bool) (k : Int) :
    ways (List.range n) (p ·) k =
      (List.range (2 ^ n)).countP fun s => p s.testBit && (size n s : Int) == k := by
  induction n generalizing p k with
  | zero =>
    have empty : Nat.testBit 0 = fun _ => false := by funext c; simp
    cases h : p fun _ => false <;> simp [ways, size, empty, h, @eq_comm _ k]
  | succ n ih =>
    rw [List.range_succ, ways_perm (List.perm_append_singleton ..), ways, ih, ih,
      Nat.two_pow_succ, List.range_add, List.countP_append, List.countP_map]
    congr 1 <;> refine List.countP_congr fun s member => ?_ <;> rw [List.mem_range] at member
    · rw [set_false_testBit member, size_succ_of_lt member]
    · rw [Function.comp, set_true_testBit member, size_two_pow_add member]
      grind
