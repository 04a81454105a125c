export function drawReview() {}
