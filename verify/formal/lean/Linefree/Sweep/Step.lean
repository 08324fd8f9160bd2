import Linefree.Sweep.Bits
import Linefree.Sweep.Ways

/-! What happens to one state when one cell is swept.

A *remainder* is the unswept part of a line that has been begun. It is *live* if the swept part is
all marked. A *state* is the set of live remainders. With each it also holds the remainders that
contain it: they forbid nothing more, and so states with the same future become equal. -/

/-- What all the states of a layer share. -/
structure Frontier where
  /-- What the bits of a state stand for. -/
  remainders : List Line
  /-- The lines of which no cell has been swept. -/
  waiting : List Line
  /-- The fixed cells that have not been swept. -/
  fixed : List (Nat × Bool)

/-- The meaning of a state: the ways of marking the unswept cells that it allows. -/
def Frontier.Allows (f : Frontier) (state : Nat) (m : Marks) : Prop :=
  (∀ r, Picks f.remainders state r → ¬r.all m) ∧ (∀ line ∈ f.waiting, ¬line.all m)
    ∧ ∀ pair ∈ f.fixed, m pair.1 = pair.2

def Line.without (line : Line) (c : Nat) : Line := line.filter (· != c)

/-- Whether the line can still be completed once cell c has this mark. -/
def Line.survives (line : Line) (c : Nat) (mark : Bool) : Bool := mark || !line.contains c

/-- Whether the line is complete once cell c has this mark. -/
def Line.ends (line : Line) (c : Nat) (mark : Bool) : Bool :=
  line.survives c mark && (line.without c).isEmpty

theorem Line.all_set (line : Line) (m : Marks) (c : Nat) (mark : Bool) :
    line.all (m.set c mark) ↔ line.survives c mark ∧ (line.without c).all m := by
  simp only [Line.survives, Line.without, List.all_eq_true, Marks.set]
  grind

/-- The lines that begin at cell c. -/
def Frontier.starting (f : Frontier) (c : Nat) : List Line := f.waiting.filter (·.contains c)

def Frontier.next (f : Frontier) (c : Nat) : Frontier where
  remainders := (((f.remainders ++ f.starting c).map (·.without c)).filter (· != [])).eraseDups
  waiting := f.waiting.filter (!·.contains c)
  fixed := f.fixed.filter (·.1 != c)

/-- The bits that a live line sets in the next state: the remainders that contain its own. -/
def image (after : List Line) (c : Nat) (mark : Bool) (line : Line) : Nat :=
  if line.survives c mark then
    let rest := line.without c
    mask after fun r => rest.all r.contains
  else 0

/-- A line's image forbids just what the line forbids. -/
theorem image_forbids {f : Frontier} {c : Nat} {mark : Bool} {line : Line}
    (begun : line ∈ f.remainders ++ f.starting c) (goesOn : ¬line.ends c mark) (m : Marks) :
    (∃ r, Picks (f.next c).remainders (image (f.next c).remainders c mark line) r ∧ r.all m) ↔
      line.all (m.set c mark) := by
  rw [Line.all_set, image]
  split
  · have kept : line.without c ∈ (f.next c).remainders := by
      simp only [Frontier.next, List.mem_eraseDups, List.mem_filter]
      exact ⟨List.mem_map_of_mem begun, by simp_all [Line.ends]⟩
    simp only [picks_mask]
    exact ⟨by grind, fun h => ⟨_, ⟨kept, by simp⟩, h.2⟩⟩
  · simp [*]

/-- Giving one cell one mark, prepared for use on many states. -/
structure Move where
  /-- False if no state may make the move. -/
  possible : Bool
  /-- The remainders that the move would complete. -/
  ending : Nat
  /-- The images of the lines that begin here. -/
  born : Nat
  /-- The images of the remainders. -/
  tables : List (Vector Nat 256)

def Frontier.move (f : Frontier) (c : Nat) (mark : Bool) (after : List Line) : Move where
  possible := !(f.starting c).any (·.ends c mark) && !f.fixed.contains (c, !mark)
  ending := mask f.remainders (·.ends c mark)
  born := union ((f.starting c).map (image after c mark))
  tables := byteTables (f.remainders.map (image after c mark))

@[inline] def Move.permits (move : Move) (state : Nat) : Bool :=
  move.possible && state &&& move.ending == 0

@[inline] def Move.apply (move : Move) (state : Nat) : Nat := lookUp move.tables state move.born

variable {f : Frontier} {c state : Nat} {mark : Bool} {after : List Line}

/-- The lines that matter at cell c: the live remainders, and the lines that begin there. -/
def Frontier.Active (f : Frontier) (c state : Nat) (line : Line) : Prop :=
  Picks f.remainders state line ∨ line ∈ f.starting c

theorem permits_iff : (f.move c mark after).permits state ↔
    (∀ line, f.Active c state line → ¬line.ends c mark) ∧ (c, !mark) ∉ f.fixed := by
  simp only [Move.permits, Frontier.move, Bool.and_eq_true, beq_iff_eq, and_mask_eq_zero,
    Frontier.Active]
  grind

theorem picks_apply (r : Line) : Picks after ((f.move c mark after).apply state) r ↔
    ∃ line, f.Active c state line ∧ Picks after (image after c mark line) r := by
  simp only [Move.apply, Frontier.move, lookUp_byteTables, picks_or, picks_union, picks_spread,
    Frontier.Active, List.mem_map]
  grind

/-- What a state allows, with the part that concerns cell c set apart. -/
theorem allows_set (m : Marks) : f.Allows state (m.set c mark) ↔
    (∀ line, f.Active c state line → ¬line.all (m.set c mark)) ∧ (c, !mark) ∉ f.fixed
      ∧ (∀ line ∈ (f.next c).waiting, ¬line.all m)
      ∧ ∀ pair ∈ (f.next c).fixed, m pair.1 = pair.2 := by
  have far (line : Line) (h : c ∉ line) : line.all (m.set c mark) = line.all m := by
    grind [Marks.set]
  have fixed : (∀ pair ∈ f.fixed, m.set c mark pair.1 = pair.2) ↔
      (c, !mark) ∉ f.fixed ∧ ∀ pair ∈ (f.next c).fixed, m pair.1 = pair.2 := by
    cases mark <;> simp [Frontier.next, Marks.set] <;> grind
  rw [Frontier.Allows, fixed]
  simp only [Frontier.Active, Frontier.starting, Frontier.next, List.mem_filter]
  grind

/-- A move that is not permitted leads to no line-free set. -/
theorem allows_of_not_permits (h : ¬(f.move c mark after).permits state) (m : Marks) :
    ¬f.Allows state (m.set c mark) := by
  rw [allows_set]
  refine fun ⟨free, fixed, _⟩ => h (permits_iff.mpr ⟨fun line active ends => ?_, fixed⟩)
  exact free line active ((Line.all_set ..).mpr (by simp_all [Line.ends]))

/-- A permitted move leads to a state that means what is left of the old one. -/
theorem allows_of_permits (h : (f.move c mark (f.next c).remainders).permits state) (m : Marks) :
    f.Allows state (m.set c mark) ↔
      (f.next c).Allows ((f.move c mark (f.next c).remainders).apply state) m := by
  have ⟨goesOn, fixed⟩ := permits_iff.mp h
  have forbids (line : Line) (active : f.Active c state line) :=
    image_forbids (List.mem_append.mpr (active.imp_left Picks.mem)) (goesOn line active) m
  rw [allows_set, Frontier.Allows]
  simp only [picks_apply, fixed, not_false_eq_true, true_and]
  refine and_congr_left fun _ => ⟨?_, ?_⟩
  · exact fun free r ⟨line, active, picks⟩ full =>
      free line active ((forbids line active).mp ⟨r, picks, full⟩)
  · intro free line active full
    have ⟨r, picks, full⟩ := (forbids line active).mpr full
    exact free r ⟨line, active, picks⟩ full

/-- The value of the state that a move leads to, or 0 if it is not permitted. -/
def Move.value (move : Move) (value : Nat → Nat) (state : Nat) : Nat :=
  if move.permits state then value (move.apply state) else 0

/-- Both cases, as a count. -/
theorem ways_move (cells : List Nat) (k : Int) :
    ways cells (fun m => f.Allows state (m.set c mark)) k =
      (f.move c mark (f.next c).remainders).value
        (fun next => ways cells ((f.next c).Allows next) k) state := by
  unfold Move.value
  split <;> rename_i h
  · simp only [allows_of_permits h]
  · simp only [allows_of_not_permits h, ways_false]
