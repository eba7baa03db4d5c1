// Preloaded into a measured program: tells its use of resources at each line of input, and at its exit.
const tell = () => process.stderr.write(`usage ${JSON.stringify(process.resourceUsage())}\n`);
process.on('exit', tell);
if (process.send) process.stdin.on('data', tell);
