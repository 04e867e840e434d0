import asyncio
import json
import sys

from agents import Agent, Runner, set_default_openai_api, set_tracing_disabled
from agents.mcp import MCPServerStreamableHttp

set_tracing_disabled(True)
set_default_openai_api("chat_completions")


async def main():
    turn = json.load(sys.stdin)
    async with MCPServerStreamableHttp({"url": turn["mcpServers"]["workspace"]["url"]}) as server:
        agent = Agent(name="Assistant", model=sys.argv[1], instructions=turn["briefing"], mcp_servers=[server])
        said = [*turn["conversation"], {"role": "user", "content": turn["message"]}]
        print((await Runner.run(agent, said, max_turns=40)).final_output)


asyncio.run(main())
