import Std.Data.HashSet.Lemmas
import Linefree.Basic

/-! A packing: disjoint lines each need an unmarked cell of their own. -/

theorem length_le_unmarked {packing : List Line} {m : Marks}
    (free : ∀ line ∈ packing, ¬line.all m) : packing.length ≤ packing.flatten.countP (!m ·) := by
  induction packing with
  | nil => simp
  | cons line packing ih =>
    have one : 0 < line.countP (!m ·) := by simpa using free line List.mem_cons_self
    have others := ih fun line h => free line (List.mem_cons_of_mem _ h)
    simp only [List.flatten_cons, List.countP_append, List.length_cons]
    omega

/-- The kernel can decide these conditions by itself. -/
theorem noneFrom_of_packing {n k : Nat} {lines : List Line} (packing : List Line)
    (onBoard : ∀ line ∈ packing, line ∈ lines) (cells : ∀ c ∈ packing.flatten, c < n)
    (disjoint : packing.flatten.Nodup) (enough : n < packing.length + k) :
    (Claim.noneFrom k).Holds n lines := by
  refine noneFrom_of_size_lt fun s free => ?_
  have own := length_le_unmarked (packing := packing) (m := s.testBit) (by grind [lineFree])
  have unmarked : packing.flatten.countP (!s.testBit ·) ≤ (List.range n).countP (!s.testBit ·) := by
    simp only [List.countP_eq_length_filter]
    exact length_le_of_subset (disjoint.filter _) fun c => by grind
  have all : n = size n s + (List.range n).countP (!s.testBit ·) := by
    simpa [size] using List.length_eq_countP_add_countP s.testBit (l := List.range n)
  omega

def checkPacking (n : Nat) (lines : List Line) (k : Nat) (packing : List Line) :
    Except String Unit := do
  let known := Std.HashSet.ofList lines
  need (packing.all known.contains) "the packing holds a line that is not on the board"
  need (packing.flatten.all (· < n)) "a packed line leaves the board"
  need (distinct packing.flatten) "two lines of the packing share a cell"
  need (n < packing.length + k) "the packing has too few lines"

theorem checkPacking_sound {n lines k packing} (h : checkPacking n lines k packing = .ok ()) :
    ∀ j ≥ k, F n lines j = 0 := by
  simp only [checkPacking, andThen_ok, need_ok, List.all_eq_true, decide_eq_true_eq] at h
  obtain ⟨onBoard, cells, disjoint, enough⟩ := h
  exact noneFrom_of_packing packing (by simpa using onBoard) cells
    (nodup_of_distinct disjoint) enough
