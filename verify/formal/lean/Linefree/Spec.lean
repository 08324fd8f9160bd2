/-! All the definitions that a reader must trust. The theorems speak of nothing else.

The cells of a board are 0 to n − 1. A line is a list of cells. A set of marked cells is a number
below 2^n, whose bit c is set if cell c is marked. -/

abbrev Line := List Nat

/-- No line has all its cells marked. -/
def lineFree (lines : List Line) (s : Nat) : Bool := lines.all fun line => !line.all s.testBit

/-- How many cells are marked. -/
def size (n s : Nat) : Nat := (List.range n).countP s.testBit

/-- The number of line-free sets of k cells. -/
def F (n : Nat) (lines : List Line) (k : Nat) : Nat :=
  (List.range (2 ^ n)).countP fun s => lineFree lines s && size n s == k

/-- The same, among the sets in which each fixed cell is marked (`true`) or unmarked (`false`). -/
def Fwith (fixed : List (Nat × Bool)) (n : Nat) (lines : List Line) (k : Nat) : Nat :=
  (List.range (2 ^ n)).countP fun s =>
    lineFree lines s && fixed.all (fun (c, mark) => s.testBit c == mark) && size n s == k

/-- The lines of a grid whose cells are numbered row by row: every `run` cells in a row that go
across, down, down to the right or down to the left. -/
def runs (run rows cols : Nat) : List Line :=
  (List.range rows).flatMap fun (row : Nat) => (List.range cols).flatMap fun (col : Nat) =>
    [(0, 1), (1, 0), (1, 1), (1, -1)].filterMap fun ((down, right) : Int × Int) =>
      let places := (List.range run).map fun (i : Nat) => (row + i * down, col + i * right)
      if places.all fun (r, c) => r < rows && 0 ≤ c && c < cols then
        some (places.map fun (r, c) => (r * cols + c).toNat)
      else none

/-- What the program can say of a board. -/
inductive Claim where
  | atLeast (k count : Nat)
  | exactly (fixed : List (Nat × Bool)) (k count : Nat)
  | noneFrom (k : Nat)
  | table (fixed : List (Nat × Bool)) (counts : List Nat)

/-- What each claim means. -/
def Claim.Holds (n : Nat) (lines : List Line) : Claim → Prop
  | atLeast k count => F n lines k ≥ count
  | exactly fixed k count => Fwith fixed n lines k = count
  | noneFrom k => ∀ j ≥ k, F n lines j = 0
  | table fixed counts => counts = (List.range (n + 1)).map (Fwith fixed n lines)
