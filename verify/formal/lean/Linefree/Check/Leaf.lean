import Std.Data.HashMap.Lemmas
import Std.Data.TreeMap.Lemmas
import Linefree.Basic

/-! A leaf of a `bound` certificate: a weighted sum of known groups that implies a new one. -/

/-- "At most `most` of these cells are marked." -/
structure Group where
  cells : List Nat
  most : Int

def Group.Admits (group : Group) (m : Marks) : Prop := group.cells.countP m ≤ group.most

/-- The marks that the forks above a leaf have fixed. -/
abbrev Branch := Std.TreeMap Nat Bool

def Branch.Admits (branch : Branch) (m : Marks) : Prop :=
  ∀ c mark, branch[c]? = some mark → m c = mark

def Branch.marks (branch : Branch) (c : Nat) : Bool := branch[c]? == some true

def Branch.leavesOpen (branch : Branch) (c : Nat) : Bool := branch[c]?.isNone

/-- The marks of a set that the branch has not fixed. -/
def Branch.further (branch : Branch) (m : Marks) (c : Nat) : Bool := branch.leavesOpen c && m c

theorem Branch.countP_split {branch : Branch} {m : Marks} (agrees : branch.Admits m)
    (cells : List Nat) :
    cells.countP m = cells.countP branch.marks + cells.countP (branch.further m) := by
  induction cells with
  | nil => rfl
  | cons c cells ih =>
    simp only [List.countP_cons, ih]
    cases h : branch[c]? with
    | none => simp [marks, further, leavesOpen, h]; omega
    | some mark => simp [marks, further, leavesOpen, h, agrees c mark h]; omega

/-- The load of a cell is the sum of the weights of the groups that hold it. -/
abbrev Loads := Std.HashMap Nat Nat

def Loads.add (loads : Loads) (weight : Nat) (cells : List Nat) : Loads :=
  cells.foldl (fun loads c => loads.insert c (loads.getD c 0 + weight)) loads

def loadsOf (weighted : List (Group × Nat)) : Loads :=
  weighted.foldr (fun (group, weight) loads => loads.add weight group.cells) ∅

def Loads.on (loads : Loads) (cells : List Nat) : Nat := (cells.map (loads.getD · 0)).sum

theorem Loads.on_insert (loads : Loads) (c weight : Nat) (cells : List Nat) :
    Loads.on (loads.insert c (loads.getD c 0 + weight)) cells =
      loads.on cells + weight * cells.count c := by
  induction cells with
  | nil => rfl
  | cons d cells ih => grind [Loads.on]

/-- A group loads different cells with no more than its weight for each of them that it holds. -/
theorem Loads.on_add (loads : Loads) (weight : Nat) (members : List Nat) {cells : List Nat}
    {m : Marks} (once : cells.Nodup) (marked : ∀ c ∈ cells, m c) :
    (loads.add weight members).on cells ≤ loads.on cells + weight * members.countP m := by
  induction members generalizing loads with
  | nil => exact Nat.le_refl _
  | cons c members ih =>
    refine Nat.le_trans (ih _) ?_
    rw [Loads.on_insert, once.count, List.countP_cons]
    grind

/-- What the weighted groups have room for, after the marks that the branch has fixed. -/
def room (branch : Branch) (weighted : List (Group × Nat)) : Int :=
  (weighted.map fun (group, weight) => weight * (group.most - group.cells.countP branch.marks)).sum

/-- Further marks bear no more load than there is room for. -/
theorem loads_le_room {branch : Branch} {m : Marks} {weighted : List (Group × Nat)}
    {cells : List Nat} (agrees : branch.Admits m) (known : ∀ pair ∈ weighted, pair.1.Admits m)
    (once : cells.Nodup) (further : ∀ c ∈ cells, branch.further m c) :
    (loadsOf weighted).on cells ≤ room branch weighted := by
  induction weighted with
  | nil => simp [loadsOf, room, Loads.on, List.map_const']
  | cons pair weighted ih =>
    obtain ⟨group, weight⟩ := pair
    have others := ih fun pair h => known pair (List.mem_cons_of_mem _ h)
    have added := Int.ofNat_le.mpr ((loadsOf weighted).on_add weight group.cells once further)
    have within : group.cells.countP (branch.further m) ≤
        group.most - group.cells.countP branch.marks := by
      have admits : group.cells.countP m ≤ group.most := known _ List.mem_cons_self
      have := Branch.countP_split agrees group.cells
      omega
    have scaled := Int.mul_le_mul_of_nonneg_left within (Int.natCast_nonneg weight)
    simp only [loadsOf, room, List.foldr_cons, List.map_cons, List.sum_cons] at *
    omega

/-- By how much the loads of the open cells fall short of the scale. Subtraction stops at 0. -/
def shortfall (branch : Branch) (loads : Loads) (scale : Nat) (cells : List Nat) : Nat :=
  ((cells.filter branch.leavesOpen).map (scale - loads.getD · 0)).sum

/-- Each further mark is paid for, by its load and its shortfall. -/
theorem further_le (branch : Branch) (loads : Loads) (scale : Nat) (m : Marks) (cells : List Nat) :
    scale * cells.countP (branch.further m) ≤
      loads.on (cells.filter (branch.further m)) + shortfall branch loads scale cells := by
  induction cells with
  | nil => simp
  | cons c cells ih =>
    simp only [Loads.on, shortfall, List.countP_cons, List.filter_cons] at *
    cases isOpen : branch.leavesOpen c <;> cases marked : m c <;>
      simp [Branch.further, isOpen, marked, Nat.mul_add] <;> omega

def leafShows (goal : Group) (branch : Branch) (scale : Nat) (weighted : List (Group × Nat)) :
    Bool :=
  (scale * goal.cells.countP branch.marks : Nat) + room branch weighted
    + shortfall branch (loadsOf weighted) scale goal.cells < scale * (goal.most + 1)

/-- The left side of the inequality is at least `scale` times the marks among the goal's cells. -/
theorem leafShows_sound {goal : Group} {branch : Branch} {scale : Nat} {m : Marks}
    {weighted : List (Group × Nat)} (h : leafShows goal branch scale weighted)
    (once : goal.cells.Nodup) (agrees : branch.Admits m)
    (known : ∀ pair ∈ weighted, pair.1.Admits m) : goal.Admits m := by
  have paid := further_le branch (loadsOf weighted) scale m goal.cells
  have borne := loads_le_room agrees known (once.filter (branch.further m)) (by simp)
  have below : ((scale * goal.cells.countP m : Nat) : Int) < scale * (goal.most + 1) := by
    have := of_decide_eq_true h
    rw [Branch.countP_split agrees, Nat.mul_add]
    omega
  rw [Int.natCast_mul] at below
  exact Int.le_of_lt_add_one (Int.lt_of_mul_lt_mul_left below (Int.natCast_nonneg scale))
