blockshapes::shapes! {
    mod blocks {
        fn double(n) = 2 * n;
        fn unused(open) = cube | true;
        block Number = 16;
        block Sum = cube + cube;
        block Condition { age: 0..=3 } = if age { cube };
        block Optional { north: bool } = cube | north;
        block Argument = box(0, 0, 0, double(cube), 1, 1);
        block Arity = box(0, 0, 0, double(1, 2), 1, 1);
        block MethodArity = cube.translate(1, 2);
        block Compared { open: bool } = if open == 1 { cube };
        block Pattern { open: bool } = match open { 0 => cube, _ => empty };
        block Tuple { a: bool, b: bool } = match (a, b) { (true, true, true) => cube, _ => empty };
        block NoElse { tall: bool } = box(0, 0, 0, 1, if tall { 16 }, 1);
        block Negated = -cube;
    }
}

fn main() {}
