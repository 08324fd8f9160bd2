import Linefree

/-! The facts of the puzzle: five in a row, on 5×5 and on 8×8 cells.

The two upper bounds are checked by Lean's kernel alone. The others run the counter through
`native_decide`, and so trust Lean's compiler too. -/

def F5 := F 25 (runs 5 5 5)
def F8 := F 64 (runs 5 8 8)

/-- The five rows are disjoint lines. -/
theorem F5_21 : F5 21 = 0 := by
  let rows := (List.range 5).map fun row => List.range' (5 * row) 5
  refine noneFrom_of_packing (k := 21) rows ?_ ?_ ?_ ?_ 21 (Nat.le_refl _) <;> decide +kernel

def twelveLines : List Line :=
  [[0, 1, 2, 3, 4], [5, 13, 21, 29, 37], [6, 14, 22, 30, 38],
   [7, 15, 23, 31, 39], [8, 9, 10, 11, 12], [16, 17, 18, 19, 20],
   [24, 32, 40, 48, 56], [25, 33, 41, 49, 57], [26, 34, 42, 50, 58],
   [43, 44, 45, 46, 47], [51, 52, 53, 54, 55], [59, 60, 61, 62, 63]]

theorem F8_53 : F8 53 = 0 := by
  refine noneFrom_of_packing (k := 53) twelveLines ?_ ?_ ?_ ?_ 53 (Nat.le_refl _) <;> decide +kernel

theorem F_of_count {n lines order k number} (inside : k < n + 1)
    (h : (count [] n lines order).bind (·[k]?) = some number) : F n lines k = number := by
  obtain ⟨counts, counted, entry⟩ := Option.bind_eq_some_iff.mp h
  simpa [count_sound counted, Fwith_nil, inside] using entry

theorem F5_20 : F5 20 = 48 := F_of_count (order := List.range 25) (by decide) (by native_decide)

/-- An order of the cells that keeps the layers small. -/
def order8 : List Nat :=
  [35, 7, 6, 15, 14, 5, 23, 13, 22, 3, 39, 4, 31, 30, 21, 12, 27, 2, 11, 38, 47, 43, 28, 37, 20,
   29, 19, 46, 10, 18, 36, 45, 34, 26, 44, 1, 9, 33, 42, 17, 25, 41, 55, 54, 51, 53, 52, 50, 49,
   0, 8, 32, 16, 24, 40, 48, 56, 57, 60, 58, 59, 61, 62, 63]

def table8 : List Nat :=
  [1, 64, 2016, 41664, 635376, 7624416, 74968770, 621055764, 4423153602, 27498930396,
   151020685832, 739574918992, 3254175412255, 12944343716020, 46781194069864, 154234387093252,
   465411062054345, 1288767042832800, 3281542373046370, 7694964816393520, 16634771792354121,
   33172589551030912, 61036801111832802, 103606633390962612, 162159545230173918,
   233818072369262504, 310214658509747270, 378101519031201120, 422542785686279468,
   431954517019228980, 402832759607369678, 341632295672945500, 262522794085545593,
   182035460101803904, 113368105995181766, 63076551275122032, 31166046803922341,
   13582647009147476, 5181245693154062, 1714856480374104, 487539415302682, 117691804325480,
   23798249344992, 3966374448072, 534288841982, 56769221712, 4612895296, 275484260, 11504960,
   319800, 6104, 112, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]

theorem count8 : count [] 64 (runs 5 8 8) order8 = some table8 := by native_decide

theorem F8_table : (List.range 65).map F8 = table8 := by
  rw [count_sound count8, Fwith_nil, F8]

theorem F8_52 : F8 52 = 2 := F_of_count (order := order8) (by decide) (by rw [count8]; rfl)
