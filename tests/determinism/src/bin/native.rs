fn main() {
    println!("{}", blockshapes_determinism::digest());
}
