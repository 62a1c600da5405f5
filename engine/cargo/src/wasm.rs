//! Makes a WebAssembly module compress better.
//!
//! Generic code gives many functions that are nearly alike, and gzip looks back only 32 KB. In order
//! of name they lie side by side, which takes about 7% off the download.

use std::collections::HashMap;
use std::convert::Infallible;

use anyhow::{Context, Result};
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser,
    Payload, TypeRef,
};

type Rewritten<T> = Result<T, Error<Infallible>>;

struct FunctionOrder {
    /// Imported functions have the first indices, and keep them.
    imports: u32,
    /// Each defined function's old place, in the new order.
    old_places: Vec<usize>,
    /// Each defined function's new place, in the old order.
    new_places: Vec<u32>,
}

impl FunctionOrder {
    fn by_name(module: &[u8]) -> Result<Self> {
        let (mut imports, mut count, mut names) = (0, 0, HashMap::new());
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        imports += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::FunctionSection(section) => count = section.count() as usize,
                Payload::CustomSection(section) => names.extend(function_names(&section)?),
                _ => {}
            }
        }
        let mut old_places = Vec::from_iter(0..count);
        old_places.sort_by_key(|&place| names.get(&(imports + place as u32)));
        let mut new_places = vec![0; count];
        for (new, &old) in (0..).zip(&old_places) {
            new_places[old] = new;
        }
        Ok(Self { imports, old_places, new_places })
    }
}

fn function_names<'a>(section: &CustomSectionReader<'a>) -> Result<Vec<(u32, &'a str)>> {
    let KnownCustom::Name(parts) = section.as_known() else { return Ok(Vec::new()) };
    let mut names = Vec::new();
    for part in parts {
        if let Name::Function(functions) = part? {
            for function in functions {
                names.push(function.map(|it| (it.index, it.name))?);
            }
        }
    }
    Ok(names)
}

impl Reencode for FunctionOrder {
    type Error = Infallible;

    fn function_index(&mut self, index: u32) -> Rewritten<u32> {
        let place =
            index.checked_sub(self.imports).and_then(|old| self.new_places.get(old as usize));
        Ok(place.map_or(index, |new| self.imports + new))
    }

    fn parse_function_section(
        &mut self,
        to: &mut FunctionSection,
        from: FunctionSectionReader,
    ) -> Rewritten<()> {
        let types = from.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &old in &self.old_places {
            to.function(types[old]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        to: &mut CodeSection,
        from: CodeSectionReader,
    ) -> Rewritten<()> {
        let bodies = from.into_iter().collect::<Result<Vec<_>, _>>()?;
        for old in self.old_places.clone() {
            self.parse_function_body(to, bodies[old].clone())?;
        }
        Ok(())
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Rewritten<()> {
        Ok(())
    }
}

/// The same module with its functions in order of name, and without their names. Writing it again
/// also shortens the indices that the linker pads to five bytes.
pub(crate) fn sort_functions(module: &[u8]) -> Result<Vec<u8>> {
    let context = "the game's WebAssembly cannot be read";
    let mut sorted = Module::new();
    let mut order = FunctionOrder::by_name(module).context(context)?;
    order.parse_core_module(&mut sorted, Parser::new(0), module).context(context)?;
    Ok(sorted.finish())
}

#[cfg(test)]
mod tests {
    use wasm_encoder::{
        EntityType, ExportKind, ExportSection, Function, ImportSection, NameMap, NameSection,
        TypeSection, ValType,
    };

    use super::*;

    /// A module with one import. Each function is a type and the index that it calls, and one is exported.
    fn module(functions: [(u32, u32); 2], exported: u32) -> Module {
        let (mut types, mut imports) = (TypeSection::new(), ImportSection::new());
        types.ty().function([], []);
        types.ty().function([ValType::I32], []);
        imports.import("env", "log", EntityType::Function(0));
        let (mut declared, mut code) = (FunctionSection::new(), CodeSection::new());
        for (ty, callee) in functions {
            let mut body = Function::new([]);
            body.instructions().call(callee).end();
            declared.function(ty);
            code.function(&body);
        }
        let mut exports = ExportSection::new();
        exports.export("main", ExportKind::Func, exported);
        let mut module = Module::new();
        module
            .section(&types)
            .section(&imports)
            .section(&declared)
            .section(&exports)
            .section(&code);
        module
    }

    #[test]
    fn calls_and_exports_follow_their_functions() {
        let (mut names, mut section) = (NameMap::new(), NameSection::new());
        names.append(1, "zebra");
        names.append(2, "ant");
        section.functions(&names);
        let mut named = module([(0, 0), (1, 1)], 2);
        named.section(&section);
        assert_eq!(sort_functions(&named.finish()).unwrap(), module([(1, 2), (0, 0)], 1).finish());
    }
}
