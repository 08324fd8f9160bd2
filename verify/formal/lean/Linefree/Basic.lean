import Linefree.Spec

/-! Small facts that the counter and the checker share. -/

/-- Which cells are marked. -/
abbrev Marks := Nat → Bool

theorem Fwith_nil (n : Nat) (lines : List Line) : Fwith [] n lines = F n lines := by
  funext k
  simp [Fwith, F]

def isOrder (n : Nat) (order : List Nat) : Bool := order.mergeSort == List.range n

theorem perm_of_isOrder {n : Nat} {order : List Nat} (h : isOrder n order) :
    order.Perm (List.range n) :=
  eq_of_beq h ▸ (List.mergeSort_perm ..).symm

def ascending : List Nat → Bool
  | a :: b :: rest => a < b && ascending (b :: rest)
  | _ => true

theorem pairwise_of_ascending {items : List Nat} (h : ascending items) :
    items.Pairwise (· < ·) := by
  fun_induction ascending items with
  | case1 a b rest ih =>
    simp only [Bool.and_eq_true, decide_eq_true_eq, List.pairwise_cons] at h ih ⊢
    grind
  | case2 items short => match items with
    | [] | [_] => simp
    | _ :: _ :: _ => exact (short _ _ _ rfl).elim

/-- Whether no number is repeated, found by sorting. -/
def distinct (items : List Nat) : Bool := ascending items.mergeSort

theorem nodup_of_distinct {items : List Nat} (h : distinct items) : items.Nodup :=
  (List.mergeSort_perm ..).nodup_iff.mp ((pairwise_of_ascending h).imp Nat.ne_of_lt)

theorem length_le_of_subset {few many : List Nat} (once : few.Nodup) (inside : few ⊆ many) :
    few.length ≤ many.length := by
  induction few generalizing many with
  | nil => simp
  | cons a few ih =>
    have := ih (many := many.erase a) (by grind) (by grind)
    have := List.length_pos_of_mem (inside List.mem_cons_self)
    grind

/-- If line-free sets are all smaller than k, there is none from k on. -/
theorem noneFrom_of_size_lt {n k : Nat} {lines : List Line}
    (small : ∀ s, lineFree lines s → size n s < k) : (Claim.noneFrom k).Holds n lines := by
  intro j large
  rw [F, List.countP_eq_zero]
  grind

/-- No set has more cells than the board, so a table with n + 1 counts is whole. -/
theorem F_beyond {n k : Nat} (lines : List Line) (h : n < k) : F n lines k = 0 :=
  noneFrom_of_size_lt (k := k) (by grind [size, List.countP_le_length]) k (Nat.le_refl k)

/-- One rule of a check, with what to say if it is broken. -/
def need (holds : Bool) (otherwise : String) : Except String Unit :=
  if holds then .ok () else .error otherwise

@[simp] theorem need_ok {holds : Bool} {otherwise : String} :
    need holds otherwise = .ok () ↔ holds := by
  cases holds <;> simp [need]

@[simp] theorem andThen_ok {α : Type} {first : Except String Unit} {rest : Unit → Except String α}
    {result : α} : first >>= rest = .ok result ↔ first = .ok () ∧ rest () = .ok result := by
  cases first <;> simp [bind, Except.bind]
