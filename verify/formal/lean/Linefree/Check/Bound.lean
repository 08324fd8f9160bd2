import Linefree.Check.Leaf

/-! A `bound` certificate: groups that are proved one after another, each by a tree that forks on
cells. The lines are the first groups, and the last is about all the cells. -/

inductive Node where
  | fork (c : Nat)
  | leaf (scale : Nat) (weights : List (Nat × Nat))

/-- Walks a tree in preorder. `branches` are those that still need a proof, the nearest first. -/
def walk (known : Array Group) (goal : Group) : (branches : List Branch) → List Node → Bool
  | branches, [] => branches.isEmpty
  | [], _ :: _ => false
  | branch :: branches, .fork c :: nodes =>
    walk known goal (branch.insert c true :: branch.insert c false :: branches) nodes
  | branch :: branches, .leaf scale weights :: nodes =>
    let weighted := weights.filterMap fun (i, weight) => known[i]?.map (·, weight)
    weighted.length == weights.length && leafShows goal branch scale weighted
      && walk known goal branches nodes

theorem Branch.Admits.insert {branch : Branch} {m : Marks} (agrees : branch.Admits m) (c : Nat) :
    Branch.Admits (branch.insert c (m c)) m := by
  grind [Branch.Admits]

/-- A set follows the forks down to a leaf, which bounds it. -/
theorem walk_sound {known : Array Group} {goal : Group} {branches nodes} {m : Marks}
    (h : walk known goal branches nodes) (once : goal.cells.Nodup)
    (admitted : ∀ group ∈ known, group.Admits m) (agrees : ∃ branch ∈ branches, branch.Admits m) :
    goal.Admits m := by
  fun_induction walk known goal branches nodes with
  | case1 => simp_all
  | case2 => contradiction
  | case3 branch branches c nodes ih =>
    have follows := fun agrees => Branch.Admits.insert (branch := branch) (m := m) agrees c
    exact ih h (by cases marked : m c <;> grind)
  | case4 branch branches scale weights nodes weighted ih =>
    simp only [Bool.and_eq_true] at h
    obtain ⟨_, _ | ⟨_, later⟩, agrees⟩ := agrees
    · refine leafShows_sound h.1.2 once agrees fun pair member => admitted _ ?_
      grind [Array.mem_of_getElem?]
    · exact ih h.2 ⟨_, later, agrees⟩

def checkGroups (known : Array Group) : List (Group × List Node) → Except String Unit
  | [] => .ok ()
  | (goal, proof) :: rest => do
    need (distinct goal.cells) s!"group {known.size} repeats a cell"
    need (walk known goal [∅] proof) s!"the proof of group {known.size} does not show it"
    checkGroups (known.push goal) rest

theorem checkGroups_sound {known : Array Group} {groups} {m : Marks}
    (h : checkGroups known groups = .ok ()) (admitted : ∀ group ∈ known, group.Admits m) :
    ∀ pair ∈ groups, pair.1.Admits m := by
  induction groups generalizing known with
  | nil => simp
  | cons pair rest ih =>
    simp only [checkGroups, andThen_ok, need_ok] at h
    have first := walk_sound h.2.1 (nodup_of_distinct h.1) admitted ⟨∅, by simp [Branch.Admits]⟩
    exact List.forall_mem_cons.mpr ⟨first, ih h.2.2 (by grind)⟩

def Line.group (line : Line) : Group := ⟨line, line.length - 1⟩

theorem Line.group_admits {line : Line} {m : Marks} (free : ¬line.all m) : line.group.Admits m := by
  have := List.countP_le_length (p := m) (l := line)
  have := mt (List.countP_eq_length (p := m) (l := line)).mp (by simpa using free)
  simp only [Group.Admits, Line.group]
  omega

def checkBound (n : Nat) (lines : List Line) (k : Nat) (groups : List (Group × List Node))
    (proof : List Node) : Except String Unit :=
  checkGroups (lines.map Line.group).toArray (groups ++ [(⟨List.range n, k - 1⟩, proof)])

theorem checkBound_sound {n lines k groups proof} (h : checkBound n lines k groups proof = .ok ()) :
    ∀ j ≥ k, F n lines j = 0 := by
  refine noneFrom_of_size_lt fun s free => ?_
  have admitted : ∀ group ∈ (lines.map Line.group).toArray, group.Admits s.testBit := by
    simp only [List.mem_toArray, List.forall_mem_map]
    exact fun line member => Line.group_admits (by grind [lineFree])
  have last : size n s ≤ (k - 1 : Int) :=
    checkGroups_sound h admitted _ (List.mem_append_right _ List.mem_cons_self)
  omega
