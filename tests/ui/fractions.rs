blockshapes::shapes! {
    mod blocks {
        fn stage(age) = match age { 0..=1 => cube, 2..=3 => empty, _ => cube };
        block Halved { age: 0..=7 } = match age / 2 { 0 => cube, 1 => empty, _ => cube };
        block Helped { age: 0..=7 } = stage(age / 2);
        block Again like Helped;
        block Compared { age: 0..=7 } = if age / 2 == 1 { cube };
        // No fraction falls between these.
        block Rounded { age: 0..=7 } = match floor(age / 2) { 0 => cube, 1 => empty, _ => cube };
        block Ranged { age: 0..=7 } = match age / 2 { 0..1 => cube, 1..3 => empty, _ => cube };
    }
}

fn main() {}
