import Linefree.Check
import Linefree.Sweep
