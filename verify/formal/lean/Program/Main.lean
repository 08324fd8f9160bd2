import Program.Print

/-! The program. It prints a claim only if `count` returned it or `check` accepted it. -/

open Lean

def usage := "usage: linefree-formal [--tied] count REQUEST [HINTS]
       linefree-formal [--tied] check CERTIFICATE [HINTS]
REQUEST is a JSON file with the keys `board`, `marked` and `unmarked`, as in a certificate.
HINTS is a JSON file with the key `order`, the order in which to sweep the cells.
With --tied, the program ends when its standard input is closed."

def readJson (path : String) : Reading Json := do
  orReject (Json.parse (← IO.FS.readFile path))

def readOrder (board : Board) : (hints : Option String) → Reading (List Nat)
  | none => return List.range board.cells
  | some path => do field (← readJson path) _ "order"

def countRequest (path : String) (hints : Option String) : Reading Json := do
  let request ← readJson path
  let board ← readBoard (← field request _ "board")
  let fixed ← readFixed request
  let some counts := count fixed board.cells board.lines (← readOrder board hints)
    | throw (.rejected "the order does not list every cell once")
  return accepted "table" board (.table fixed counts)

def checkFile (path : System.FilePath) (hints : Option String) : Reading Json := do
  let document ← readDocument path
  let board ← readBoard (← field document _ "board")
  let kind ← field document String "kind"
  let order ← readOrder board hints
  let folder := path.parent.getD "."
  let certificate ← readCertificate folder board order (← field document _ "claim") kind
  orReject (check board.cells board.lines certificate)
  return accepted kind board certificate.claim

/-- So that the program does not outlive a caller that was killed. -/
def endWithInput : IO Unit := do
  let _ ← (← IO.getStdin).readToEnd
  IO.Process.forceExit 3

def command : List String → Reading Json
  | ["count", path] => countRequest path none
  | ["count", path, hints] => countRequest path hints
  | ["check", path] => checkFile path none
  | ["check", path, hints] => checkFile path hints
  | _ => throw (.unreadable usage)

def main (arguments : List String) : IO Unit := do
  if arguments.contains "--tied" then
    let _ ← endWithInput.asTask .dedicated
  let outcome ← try (command (arguments.erase "--tied")).run
    catch error => pure (.error (.unreadable s!"it cannot be read: {error}"))
  let (reply, status) := match outcome with
    | .ok reply => (reply, 0)
    | .error failure => (failure.json, failure.status)
  IO.println reply.compress
  (← IO.getStdout).flush
  IO.Process.forceExit status
