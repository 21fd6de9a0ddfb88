// Sums over a workgroup of 256.

var<workgroup> terms: array<vec4f, 256>;
var<workgroup> subtotals: array<vec4f, 16>;

// Every thread must call it. Only the first gets the sum.
fn sum_for_first(term: vec4f, thread: u32) -> vec4f {
    terms[thread] = term;
    workgroupBarrier();
    var sum = vec4(0.0);
    if thread < 16u {
        for (var index = thread; index < 256u; index += 16u) {
            sum += terms[index];
        }
        subtotals[thread] = sum;
    }
    workgroupBarrier();
    if thread == 0u {
        for (var index = 1u; index < 16u; index++) {
            sum += subtotals[index];
        }
    }
    return sum;
}

// The same, and all get it.
fn workgroup_sum(term: vec4f, thread: u32) -> vec4f {
    let sum = sum_for_first(term, thread);
    if thread == 0u {
        subtotals[0] = sum;
    }
    workgroupBarrier();
    return subtotals[0];
}
