/-! The arithmetic of the sweep. Counts are kept in one array for each size, so that those below
2^63 are machine words, and adding them allocates nothing. -/

/-- A count for each place of a layer. -/
abbrev Column := Array Nat

/-- Where a move leads from each place: 0 for nowhere, or 1 more than a place of the next layer. -/
abbrev Links := Array Nat

/-- The value of the place that a link leads to. -/
def Links.follow (links : Links) (value : Nat → Nat) (place : Nat) : Nat :=
  if links[place]?.getD 0 = 0 then 0 else value (links[place]?.getD 0 - 1)

def sumBelow (term : Nat → Nat) : Nat → Nat
  | 0 => 0
  | n + 1 => sumBelow term n + term n

theorem sumBelow_add (a b : Nat → Nat) (n : Nat) :
    sumBelow (fun i => a i + b i) n = sumBelow a n + sumBelow b n := by
  induction n <;> grind [sumBelow]

theorem sumBelow_zero (n : Nat) : sumBelow (fun _ => 0) n = 0 := by
  induction n <;> simp [sumBelow, *]

theorem sumBelow_single (place term n : Nat) :
    sumBelow (fun i => if i = place then term else 0) n = if place < n then term else 0 := by
  induction n <;> grind [sumBelow]

/-- The sum of each place's count times its value. -/
def dot (column : Column) (value : Nat → Nat) : Nat :=
  sumBelow (fun place => column[place]?.getD 0 * value place) column.size

theorem dot_empty (value : Nat → Nat) : dot #[] value = 0 := rfl

theorem dot_zeros {column : Column} (h : column.all (· == 0)) (value : Nat → Nat) :
    dot column value = 0 := by
  have zero (place : Nat) : column[place]?.getD 0 = 0 := by grind
  simp only [dot, zero, Nat.zero_mul, sumBelow_zero]

theorem dot_add (column : Column) (a b : Nat → Nat) :
    dot column (fun place => a place + b place) = dot column a + dot column b := by
  simp only [dot, Nat.mul_add, sumBelow_add]

theorem dot_modify {column : Column} {value : Nat → Nat} (beyond : ∀ i ≥ column.size, value i = 0)
    (place more : Nat) :
    dot (column.modify place (· + more)) value = dot column value + more * value place := by
  have term (i : Nat) : (column.modify place (· + more))[i]?.getD 0 * value i =
      column[i]?.getD 0 * value i + if i = place then more * value place else 0 := by
    by_cases inside : i < column.size
    · grind
    · grind [beyond i (Nat.le_of_not_lt inside)]
  simp only [dot, term, sumBelow_add, sumBelow_single, Array.size_modify]
  grind [beyond place]

/-- Adds the counts of the first `places` places to the places that they are linked to. -/
def scatter (links : @& Links) (column : @& Column) (into : Column) : (places : Nat) → Column
  | 0 => into
  | place + 1 =>
    let more := column[place]?.getD 0
    let link := links[place]?.getD 0
    let into := if more = 0 ∨ link = 0 then into else into.modify (link - 1) (· + more)
    scatter links column into place

theorem size_scatter (links : Links) (column into : Column) (places : Nat) :
    (scatter links column into places).size = into.size := by
  fun_induction scatter links column into places <;> grind

theorem dot_scatter (links : Links) (column into : Column) {value : Nat → Nat}
    (beyond : ∀ i ≥ into.size, value i = 0) (places : Nat) :
    dot (scatter links column into places) value =
      dot into value + sumBelow (fun i => column[i]?.getD 0 * links.follow value i) places := by
  induction places generalizing into with
  | zero => rfl
  | succ place ih =>
    rw [scatter, sumBelow, Links.follow]
    split
    · grind [ih into beyond]
    · rw [ih _ (by simpa using beyond), dot_modify beyond]
      grind

/-- A column of the next layer. Its sets leave the cell unmarked and come from the column of the
same size, or mark it and come from the column below. -/
def gather (width : Nat) (left marked : Links) (same below : Column) : Column :=
  scatter left same (scatter marked below (Array.replicate width 0) below.size) same.size

theorem dot_gather {width : Nat} {value : Nat → Nat} (beyond : ∀ i ≥ width, value i = 0)
    (left marked : Links) (same below : Column) :
    dot (gather width left marked same below) value =
      dot below (marked.follow value) + dot same (left.follow value) := by
  have zeros : (Array.replicate width 0).all (· == 0) := Array.all_eq_true'.mpr (by simp)
  rw [gather, dot_scatter _ _ _ (by simpa [size_scatter] using beyond),
    dot_scatter _ _ _ (by simpa using beyond), dot_zeros zeros, Nat.zero_add]
  rfl

/-- The columns of the next layer, from a list that starts one column lower. Each old column is
freed as soon as it has been used. A new top column is kept only if some set reaches it. -/
def advance (width : Nat) (left marked : Links) : List Column → List Column
  | [] => []
  | [below] =>
    let top := gather width left marked #[] below
    if top.all (· == 0) then [] else [top]
  | below :: same :: above =>
    gather width left marked same below :: advance width left marked (same :: above)

/-- The sum over the columns j of `dot`, with the values for k − j more marks. -/
def total (columns : List Column) (value : Int → Nat → Nat) (k : Int) : Nat :=
  match columns with
  | [] => 0
  | column :: above => dot column (value k) + total above value (k - 1)

/-- Moving the counts forward is the same as moving the values back. -/
theorem total_advance {width : Nat} {value : Int → Nat → Nat} (left marked : Links) (below : Column)
    (columns : List Column) (k : Int) (beyond : ∀ k, ∀ i ≥ width, value k i = 0) :
    total (advance width left marked (below :: columns)) value k =
      dot below (marked.follow (value k)) + total columns
        (fun k i => left.follow (value k) i + marked.follow (value (k - 1)) i) k := by
  induction columns generalizing below k with
  | cons same above ih =>
    simp only [advance, total, ih, dot_gather (beyond k), dot_add, Nat.add_assoc]
  | nil =>
    have top := dot_gather (beyond k) left marked #[] below
    rw [advance]
    split <;> rename_i h
    · exact (dot_zeros h _).symm.trans top
    · exact top

/-- When no more marks can be made, only column k counts towards F(k). -/
theorem total_at_end (columns : List Column) (value : Nat → Nat) (k : Nat) :
    total columns (fun more place => if more = 0 then value place else 0) k =
      (columns.map (dot · value)).getD k 0 := by
  suffices ∀ k : Int, total columns (fun more place => if more = 0 then value place else 0) k =
      if k < 0 then 0 else (columns.map (dot · value)).getD k.toNat 0 by grind
  induction columns with
  | nil => simp [total]
  | cons column above ih =>
    intro k
    have zero : dot column (fun _ => 0) = 0 := sumBelow_zero _
    rw [total, ih]
    rcases k with (_ | k) | k <;> simp <;> grind
