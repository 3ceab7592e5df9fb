blockshapes::shapes! {
    mod blocks {
        layers collision, outline;
        enum Half { Top, Bottom }
        const ANVIL = cube;
        fn plate(height) = box(0, 0, 0, 16, hieght, 16);

        block Constant = ANVL;
        block Function = plat(4);
        block Method = cube.mirrror_x();
        block Axis = cube.rotate(90);
        block Property { open: bool } = if opne { cube };
        block Variant { half: Half } = match half { Top => cube, Botom => empty };
        block Enum { half: Halve } = cube;
        block Layer = cube, outlin = cube;
        #[jiter(horizontal = 4)]
        block Attribute = cube;
        block Like like Constnat;
        block Untaken = if false { NOWHERE } else { cube };
        block Imported = imported;
        block Uncalled = plate;
    }
}

fn main() {}
