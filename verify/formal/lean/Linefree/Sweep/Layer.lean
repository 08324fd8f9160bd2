import Linefree.Sweep.Columns
import Linefree.Sweep.Step

/-! Finding the states of the next layer, and giving equal states one place.

Nothing is proved about the hash table that finds equal states, and nothing needs to be. A place
that it names is used only if the state is really there, and a match that it misses costs time. -/

/-- A layer that is being filled. -/
structure Layer where
  states : Array Nat
  /-- A hash table with linear probing. A slot holds 0, or 1 more than a place in `states`. -/
  slots : Array Nat

/-- An empty layer for up to `most` states. At least a third of its slots stay free. -/
def Layer.withRoom (most : Nat) : Layer := ⟨#[], Array.replicate (most + most / 2 + 1) 0⟩

/-- The largest prime below 2^62. -/
@[noinline] def hashPrime : Nat := 2 ^ 62 - 57

/-- Reduces modulo a prime, so that every bit of a wide state counts, then mixes by Fibonacci
hashing, and scales the top 32 bits to the number of slots. -/
@[inline] def firstSlot (state slots : Nat) : Nat :=
  let mixed := (state % hashPrime).toUInt64 * 0x9E3779B97F4A7C15
  let mixed := (mixed ^^^ mixed >>> 32) * 0x9E3779B97F4A7C15
  (((mixed >>> 32) * slots.toUInt64) >>> 32).toNat

/-- The slot that holds the state, or else a free one. -/
def probe (states slots : Array Nat) (state slot : Nat) : (tries : Nat) → Nat
  | 0 => slot
  | tries + 1 =>
    let held := slots[slot]?.getD 0
    if held = 0 ∨ states[held - 1]?.getD 0 = state then slot
    else probe states slots state (if slot + 1 < slots.size then slot + 1 else 0) tries

/-- The next layer, and the links to it from the places that have made a move. -/
structure Linked where
  layer : Layer
  links : Links

/-- Makes the move from one more state. -/
@[inline] def Linked.add (move : Move) (linked : Linked) (state : Nat) : Linked :=
  let ⟨⟨states, slots⟩, links⟩ := linked
  if move.permits state then
    let next := move.apply state
    let slot := probe states slots next (firstSlot next slots.size) slots.size
    let place := slots[slot]?.getD 0 - 1
    if ∃ inside : place < states.size, states[place] = next then
      ⟨⟨states, slots⟩, links.push (place + 1)⟩
    else
      let states := states.push next
      ⟨⟨states, slots.setIfInBounds slot states.size⟩, links.push states.size⟩
  else ⟨⟨states, slots⟩, links.push 0⟩

def link (move : Move) (states : Array Nat) (layer : Layer) : Linked :=
  states.foldl (Linked.add move) ⟨layer, .emptyWithCapacity states.size⟩

/-- Every state keeps its place. -/
def Extends (early late : Array Nat) : Prop :=
  ∀ place state : Nat, early[place]? = some state → late[place]? = some state

/-- The link says where the move leads from this state. -/
def Points (move : Move) (after : Array Nat) (state link : Nat) : Prop :=
  if move.permits state then link ≠ 0 ∧ after[link - 1]? = some (move.apply state) else link = 0

theorem Points.mono {move early late state link} (h : Points move early state link)
    (grown : Extends early late) : Points move late state link := by
  grind [Points, Extends]

theorem add_extends (move : Move) (linked : Linked) (state : Nat) :
    Extends linked.layer.states (linked.add move state).layer.states := by
  simp only [Linked.add]
  split
  · split
    · exact fun _ _ h => h
    · exact fun _ _ h => by grind
  · exact fun _ _ h => h

theorem add_points (move : Move) (linked : Linked) (state : Nat) :
    ∃ link, (linked.add move state).links = linked.links.push link
      ∧ Points move (linked.add move state).layer.states state link := by
  simp only [Linked.add, Points]
  split
  · split <;> exact ⟨_, rfl, by grind⟩
  · exact ⟨0, rfl, rfl⟩

theorem link_extends (move : Move) (states : Array Nat) (layer : Layer) :
    Extends layer.states (link move states layer).layer.states :=
  Array.foldl_induction (fun _ (linked : Linked) => Extends layer.states linked.layer.states)
    (fun _ _ h => h) fun _ _ ih _ _ h => add_extends _ _ _ _ _ (ih _ _ h)

/-- Each of the first `places` states has a link, and it is right. -/
def Leads (move : Move) (before after : Array Nat) (links : Links) (places : Nat) : Prop :=
  links.size = places
    ∧ ∀ place < places, Points move after (before[place]?.getD 0) (links[place]?.getD 0)

theorem Leads.mono {move before early late links places} (h : Leads move before early links places)
    (grown : Extends early late) : Leads move before late links places :=
  ⟨h.1, fun place inside => (h.2 place inside).mono grown⟩

theorem link_leads (move : Move) (states : Array Nat) (layer : Layer) :
    let linked := link move states layer
    Leads move states linked.layer.states linked.links states.size := by
  refine Array.foldl_induction
    (fun places (linked : Linked) => Leads move states linked.layer.states linked.links places)
    ⟨rfl, nofun⟩ fun place linked ih => ?_
  have ⟨link, pushed, points⟩ := add_points move linked states[place]
  have ⟨size, earlier⟩ := ih.mono (add_extends move linked states[place])
  rw [pushed]
  exact ⟨by simp [size], fun i _ => by grind [earlier i]⟩

/-- A value for each state, as a value for each place. -/
def valueAt (states : Array Nat) (value : Nat → Nat) (place : Nat) : Nat :=
  (states[place]?.map value).getD 0

theorem valueAt_beyond {states : Array Nat} {value : Nat → Nat} {place : Nat}
    (h : place ≥ states.size) : valueAt states value place = 0 := by
  simp [valueAt, h]

/-- Following a link is making the move. -/
theorem Leads.follow {move before after links} (h : Leads move before after links before.size)
    (value : Nat → Nat) (place : Nat) :
    links.follow (valueAt after value) place = valueAt before (move.value value) place := by
  have ⟨size, points⟩ := h
  have := points place
  grind [Links.follow, valueAt, Move.value, Points]
