import Linefree.Sweep.Columns
import Linefree.Sweep.Layer

/-! The counter. It sweeps the cells in a given order, and keeps one layer of states.

Column j holds, for each state, the number of ways to reach it with j marks. The invariant is that
F(k) is the sum, over the columns and states, of that number times the ways in which the state
allows k − j more marks. -/

/-- Whether a state allows all the cells that are left to be unmarked. -/
def Frontier.accepts (f : Frontier) (state : Nat) : Bool :=
  state &&& mask f.remainders (·.isEmpty) == 0 && !f.waiting.any (·.isEmpty) && !f.fixed.any (·.2)

theorem Frontier.accepts_iff (f : Frontier) (state : Nat) :
    f.Allows state (fun _ => false) ↔ f.accepts state := by
  have empty (line : Line) : line.all (fun _ => false) = line.isEmpty := by cases line <;> rfl
  simp only [Allows, accepts, empty, Bool.and_eq_true, beq_iff_eq, and_mask_eq_zero]
  grind

/-- The value of each place of a layer: the ways in which its state allows k more marks. -/
noncomputable def futures (f : Frontier) (states : Array Nat) (cells : List Nat) (k : Int) :=
  valueAt states fun state => ways cells (f.Allows state) k

/-- Returns the count of each size. -/
def sweep (f : Frontier) (states : Array Nat) (columns : List Column) :
    (cells : List Nat) → List Nat
  | [] => columns.map (dot · (valueAt states fun state => (f.accepts state).toNat))
  | c :: cells =>
    let next := f.next c
    let left := link (f.move c false next.remainders) states (.withRoom (2 * states.size))
    let marked := link (f.move c true next.remainders) states left.layer
    let states := marked.layer.states
    sweep next states (advance states.size left.links marked.links (#[] :: columns)) cells

/-- The sweep returns the sum that the invariant speaks of. -/
theorem sweep_eq (f : Frontier) (states : Array Nat) (columns : List Column) (cells : List Nat)
    (k : Nat) :
    (sweep f states columns cells).getD k 0 = total columns (futures f states cells) k := by
  fun_induction sweep f states columns cells with
  | case1 f states columns =>
    rw [← total_at_end]
    congr
    funext k place
    by_cases h : k = 0 <;> cases found : states[place]? <;>
      simp [futures, valueAt, ways, Frontier.accepts_iff, h, found, Bool.toNat]
  | case2 f states columns c cells next left marked after ih =>
    have leads := link_leads (f.move c false next.remainders) states (.withRoom (2 * states.size))
    have leftLeads := leads.mono (link_extends (f.move c true next.remainders) states left.layer)
    have markedLeads := link_leads (f.move c true next.remainders) states left.layer
    have beyond (k : Int) : ∀ place ≥ after.size, futures next after cells k place = 0 :=
      fun _ => valueAt_beyond
    rw [ih, total_advance _ _ _ _ _ beyond, dot_empty, Nat.zero_add]
    congr
    funext k place
    refine (congr (congrArg _ (leftLeads.follow ..)) (markedLeads.follow ..)).trans ?_
    cases found : states[place]? <;> simp [futures, valueAt, found, ways, ways_move, next]

/-- The table of a board, or nothing if `order` does not list every cell once. -/
def count (fixed : List (Nat × Bool)) (n : Nat) (lines : List Line) (order : List Nat) :
    Option (List Nat) :=
  if isOrder n order then
    let counts := sweep ⟨[], lines, fixed⟩ #[0] [#[1]] order
    some ((List.range (n + 1)).map (counts.getD · 0))
  else none

/-- Whatever table the counter returns is right, whatever order it was given. -/
theorem count_sound {fixed n lines order counts} (h : count fixed n lines order = some counts) :
    counts = (List.range (n + 1)).map (Fwith fixed n lines) := by
  simp only [count, Option.ite_none_right_eq_some, Option.some.injEq] at h
  obtain ⟨ordered, rfl⟩ := h
  let good (m : Marks) := lines.all (!·.all m) && fixed.all fun (c, mark) => m c == mark
  have start : Frontier.Allows ⟨[], lines, fixed⟩ 0 = fun m => good m = true := by
    simp [funext_iff, Frontier.Allows, good]
  refine List.map_congr_left fun k _ => ?_
  calc _ = ways order (good ·) k := by
        rw [sweep_eq]
        simp [total, dot, sumBelow, futures, valueAt, start]
    _ = ways (List.range n) (good ·) k := ways_perm (perm_of_isOrder ordered) ..
    _ = Fwith fixed n lines k := by
      rw [ways_range]
      exact List.countP_congr (by simp [good, lineFree, Int.natCast_inj])

/-- The counter answers for every true order. -/
theorem count_complete {n : Nat} {order : List Nat} (h : order.Perm (List.range n)) (fixed lines) :
    (count fixed n lines order).isSome := by
  have sorted : order.mergeSort = List.range n :=
    ((List.mergeSort_perm ..).trans h).eq_of_pairwise (le := (· ≤ ·)) (by omega)
      (by simpa using List.pairwise_mergeSort (le := (· ≤ ·)) (by grind) (by grind) order)
      List.pairwise_le_range
  simp [count, isOrder, sorted]
