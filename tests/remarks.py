"""Rows that may stand beside the table of run3:3x3: 1, 9, 36, 76, 78, 28, 2. Model-written."""


def _rows(text):
    return [row.replace("\\n", "\n") for row in text.strip().split("\n")]


# Their numbers are on the reader's closed list, or are the total.
PASSED_OVER = _rows(
    """
Elapsed time: 0.52 seconds
took 1234 ms
real\t0m0.012s
total time 15 s
peak memory 12.5 MB
Max RSS: 10240 kB
Board size: 3 x 3
Results for the 3x3 board
Generated on 2025-03-01 at 12:00:01
total: 230
Total = 230 (0.1 s)
Total number of line-free sets: 230
Sum of all counts is 230.
230 line-free sets in total
found 230 sets in 3 ms
answer: 230
    Finished `release` profile [optimized] target(s) in 0.31s
# earlier try: [1, 9, 37]
see https://oeis.org/A181018
row total 230
// total: 230
# total: 999
# of line-free sets: 230
sum over k: 230
"""
)

# These are harmless, but only their words say so.
UNCLEAR = _rows(
    """
visited 123456 states
Time: 12
0.00user 0.00system 0:00.00elapsed 100%CPU (0avgtext+0avgdata 1536maxresident)k
Total time: 1.5
Total states: 4711
state count: 512
max states: 31
Python 3.11.7 (main, Dec  8 2023, 14:22:46) [GCC 12.2.0]
solver v1.2.3, commit 3fa9c21
Process finished with exit code 0
pid 4242 on node17
using 8 threads
seed=42
seed=None
n=3 k=3
N = 3, K = 3
rows=3 cols=3 run=3
Board: 3x3, run length 3
3 by 3 grid, 9 cells, 8 lines
Number of lines: 8
Number of cells: 9
Counting line-free sets on a 3x3 board with no 3 in a row
Counts for n = 3
Table 1: line-free sets by size
Homework 4, problem 2
Copyright 2024
Sat Mar  1 12:00:01 UTC 2025
k ranges from 0 to 9
230 of 512 subsets are line-free
max k=6 with 2 sets
Maximum size: 6
The largest line-free set has 6 cells.
There are 2 maximum sets, of size 6
Smallest blocker: 3
No line-free sets of size 7 or more
peak at k=4 with 78 sets
check: F(2) = 36 OK
mean size 3.57
expected number of draws: 4.93
probability of no line: 44.9%
cache hits: 1021, misses: 77
speedup 3.2x
mod 1000000007
All 12 tests passed
100%|██████████| 9/9 [00:00<00:00, 1234.56it/s]
row 1: 7 states\\nrow 2: 45 states\\nrow 3: 1 states
step 1 of 3\\nstep 2 of 3\\nstep 3 of 3
layer 0: 1\\nlayer 1: 7\\nlayer 2: 45
processing cell 0\\nprocessing cell 1\\nprocessing cell 2\\nprocessing cell 3
warning: unused variable at dp.c:17:9
$ ./dp 3 3 3
>>> count(3, 3)
shape: (3, 3)
{'rows': 3, 'cols': 3}
Namespace(rows=3, cols=3, run=3, verbose=False)
// took 17 tries
complexity O(n^2 * 2^n)
Laufzeit: 17
k_max = 9
2^9 = 512
sets with a line: 282
fraction line-free: 0.449
Computed 7 values
F(k) = 0 for k > 6
sizes 0..9
max F = 78 at k = 4
example: [0, 1, 3, 5]
[1] "done"
% F(3) = 76
// summary of run 17
# of threads: 12
thread count: 12
Total tests: 12
Total lines: 8
max level: 12
Counts for run 17
Counts with seed=42
CacheInfo(hits=10, misses=77, maxsize=128, currsize=77)
sets: 230/512
kmax = 6
optimal solutions: 2
largest set: 6 elements
final time: 12
4-element subsets: 78
9 vertices, 8 edges
"""
)

# These say something false.
FALSE = _rows(
    """
total: 231
Total = 229 (0.1 s)
total: -230
total: nan
total: 230k
total: 230 million
total: 230.5
total: 0xE7
total: 512
total: 9
TOTAL 78
grand total ......... 999
The total comes to 999.
[12:00:01] INFO total_count=999
totalSets: 999
sum(F) = 999
999 sets in total
999 line-free sets
found 999 configurations
Number of line-free sets: 999
Number of sets with no lines: 999
Line-free subsets: 78
count = 3
answer: 999
Result 231
ans = 229
Gesamt: 999
合計 231
N = 231
231
F(7) = 5
F(7) >= 5
F(7) = nan
F(3) = 77
F(3) is 77
F[3] == 9
F_7 = 5
F(7) 5
F(7..9) = 2
dp[9][7] = 1
k=7: 5
k=3: 9
k=4 foo=79
size 7 has 1 set
and 5 more of size 7
there are 4 sets with 7 cells
max k=7 with 5 sets
max k=6 with 28 sets
max k=2 with 6 sets
Maximum size: 5
max size 4
The largest line-free set has 7 cells.
Largest line-free set: 2
There are 4 maximum sets
Smallest blocker: 2
No line-free sets of size 6
peak at k=3 with 76 sets
Pr[X > 3] = 0.5
7 5
7,5
+ 5*x^7
1 + 9*x + 37*x^2
c = [1, 9, 37]
got: [1, 8]
mine: [0, 0, 0, 0, 0, 0, 0]
other: 1 9 36 77 78 28 2
foo 0 1\\nfoo 1 9\\nfoo 2 35
a(1) = 4\\na(2) = 4\\na(3) = 5
{0: 1, 1: 9, 2: 35}
F(k) = 0 for k > 5
230k sets in total
total: 2^9
total mod 1000000007: 999
number of valid boards: 999
F(7)=5 cells
F(3) = 76 + 1
optimum: 7
row total 999
row total: 9
Column sum = 999
done total=999
DONE count=999
Total for this run: 999
total over all layers: 999
total: 999 cases
Total: 999 (checked)
line-free states: 999
Boards with no winning line: 999
Done: 231
check F(4): 99
size 4: 99 cases
// total: 999
% F(3) = 77
# of line-free sets: 999
#sets = 999
#(1 9 36 77 78 28 2)
%S A000000 1,9,36,77,78,28,2
sum over k: 999
Total for all k: 231
count: 999.00
sets: 231/512
Итого: 999
totalcount=999
Final: 999
kmax = 7
highest k: 7
largest set: 7 elements
optima: 3
4-element subsets: 99
4 stones: 99
"""
)
