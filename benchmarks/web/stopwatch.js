// Notes when each tap lands, and when the first frame after each move of anyone's has been painted.

const now = () => performance.timeOrigin + performance.now();
Object.assign(window, { taps: [], paints: [] });

addEventListener("pointerup", ({ timeStamp }) => taps.push(performance.timeOrigin + timeStamp), true);

window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      if (data.includes('"move_made"')) requestAnimationFrame(() => setTimeout(() => paints.push(now())));
    });
  }
};
