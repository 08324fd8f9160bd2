import Lean
import Facts
import Program.Main

/-! Prints, for every declaration of the package, its module, its name and the axioms under it. -/

open Lean

run_meta do
  let env ← getEnv
  for module in env.header.moduleNames, data in env.header.moduleData do
    if [`Linefree, `Program, `Facts].contains module.getRoot then
      for name in data.constNames do
        let axioms := (← collectAxioms name).map toString
        IO.println (toJson (toString module, toString name, axioms)).compress
