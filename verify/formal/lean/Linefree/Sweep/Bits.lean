/-! Sets of places in a list, as the bits of a number. Lean keeps a number below 2^63 in a machine
word, so narrow sets are fast, and wide ones need no code of their own. -/

variable {α : Type}

/-- `a` stands in the list at a place whose bit is set. -/
def Picks (items : List α) (bits : Nat) (a : α) : Prop :=
  ∃ i, items[i]? = some a ∧ bits.testBit i

@[simp] theorem picks_zero (items : List α) (a : α) : ¬Picks items 0 a := by simp [Picks]

@[simp] theorem picks_or (items : List α) (s t : Nat) (a : α) :
    Picks items (s ||| t) a ↔ Picks items s a ∨ Picks items t a := by
  grind [Picks]

theorem Picks.mem {items : List α} {bits : Nat} {a : α} (h : Picks items bits a) : a ∈ items := by
  grind [Picks]

def union (sets : List Nat) : Nat := sets.foldr (· ||| ·) 0

theorem testBit_union (sets : List Nat) (i : Nat) :
    (union sets).testBit i ↔ ∃ s ∈ sets, s.testBit i := by
  induction sets <;> simp_all [union]

theorem picks_union (items : List α) (sets : List Nat) (a : α) :
    Picks items (union sets) a ↔ ∃ s ∈ sets, Picks items s a := by
  grind [Picks, testBit_union]

/-- The places of the items that have a property. -/
@[specialize] def mask (items : List α) (p : α → Bool) : Nat :=
  union ((items.zipIdx.filter (p ·.1)).map (1 <<< ·.2))

theorem testBit_mask (items : List α) (p : α → Bool) (i : Nat) :
    (mask items p).testBit i ↔ ∃ a, items[i]? = some a ∧ p a := by
  simp only [mask, testBit_union, List.mem_map, List.mem_filter, List.mem_zipIdx_iff_getElem?,
    Nat.one_shiftLeft]
  constructor
  · grind
  · exact fun ⟨a, h⟩ => ⟨2 ^ i, ⟨(a, i), h, rfl⟩, Nat.testBit_two_pow_self⟩

theorem picks_mask (items : List α) (p : α → Bool) (a : α) :
    Picks items (mask items p) a ↔ a ∈ items ∧ p a := by
  simp only [Picks, testBit_mask, List.mem_iff_getElem?]
  grind

theorem and_mask_eq_zero (items : List α) (p : α → Bool) (bits : Nat) :
    bits &&& mask items p = 0 ↔ ∀ a, Picks items bits a → ¬p a := by
  simp only [Nat.eq_iff_testBit_eq, Nat.testBit_and, Nat.zero_testBit, Picks]
  grind [testBit_mask]

/-- The union of the images whose bits are set. `lookUp` is the fast way to work it out. -/
def spread : (images : List Nat) → (bits : Nat) → Nat
  | [], _ => 0
  | image :: images, bits => (if bits % 2 = 1 then image else 0) ||| spread images (bits / 2)

theorem picks_cons (b : α) (items : List α) (bits : Nat) (a : α) :
    Picks (b :: items) bits a ↔ (b = a ∧ bits % 2 = 1) ∨ Picks items (bits / 2) a := by
  rw [Picks, ← Nat.or_exists_add_one]
  simp [Picks, Nat.testBit_succ]

theorem picks_spread (before after : List α) (image : α → Nat) (bits : Nat) (a : α) :
    Picks after (spread (before.map image) bits) a ↔
      ∃ b, Picks before bits b ∧ Picks after (image b) a := by
  induction before generalizing bits with
  | nil => simp [spread, Picks]
  | cons b before ih =>
    simp only [List.map_cons, spread, picks_or, ih, picks_cons]
    grind [picks_zero]

theorem spread_split (width : Nat) (images : List Nat) (bits : Nat) :
    spread images bits =
      spread (images.take width) (bits % 2 ^ width)
        ||| spread (images.drop width) (bits >>> width) := by
  induction width generalizing images bits with
  | zero => simp [spread]
  | succ width ih =>
    cases images with
    | nil => simp [spread]
    | cons image images =>
      simp [spread, ih images, Nat.pow_succ', Nat.mod_mul_right_div_self,
        Nat.shiftRight_succ_inside, Nat.or_assoc]

/-- For each byte of a set, the `spread` of each of its 256 values. -/
def byteTables (images : List Nat) : List (Vector Nat 256) :=
  if images = [] then []
  else (Vector.ofFn fun byte => spread (images.take 8) byte) :: byteTables (images.drop 8)
termination_by images.length
decreasing_by grind [List.length_pos_iff]

def lookUp : (tables : List (Vector Nat 256)) → (bits found : Nat) → Nat
  | [], _, found => found
  | table :: tables, bits, found => lookUp tables (bits >>> 8) (found ||| table[bits % 256])

theorem lookUp_byteTables (images : List Nat) (bits found : Nat) :
    lookUp (byteTables images) bits found = found ||| spread images bits := by
  fun_induction byteTables images generalizing bits found with
  | case1 => simp [lookUp, spread]
  | case2 images _ ih => simp [lookUp, ih, spread_split 8 images, Nat.or_assoc]
