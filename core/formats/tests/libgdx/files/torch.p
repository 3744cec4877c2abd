flame
- Delay -
active: false
- Duration -
lowMin: 1000
lowMax: 1000
- Count -
min: 4
max: 60
- Emission -
lowMin: 0
lowMax: 0
highMin: 120
highMax: 120
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Life -
lowMin: 0
lowMax: 0
highMin: 400
highMax: 800
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
independent: true
- Life Offset -
active: true
lowMin: 0
lowMax: 0
highMin: 0
highMax: 100
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
independent: true
- X Offset -
active: false
- Y Offset -
active: false
- Spawn Shape -
shape: ellipse
edges: false
side: both
- Spawn Width -
lowMin: 0
lowMax: 0
highMin: 24
highMax: 24
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Spawn Height -
lowMin: 0
lowMax: 0
highMin: 8
highMax: 8
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- X Scale -
lowMin: 0
lowMax: 0
highMin: 30
highMax: 40
relative: false
scalingCount: 3
scaling0: 0.6
scaling1: 1
scaling2: 0.1
timelineCount: 3
timeline0: 0
timeline1: 0.25
timeline2: 1
- Y Scale -
active: false
- Velocity -
active: true
lowMin: 0
lowMax: 0
highMin: 60
highMax: 140
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Angle -
active: true
lowMin: 90
lowMax: 90
highMin: 60
highMax: 120
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0
timelineCount: 2
timeline0: 0
timeline1: 1
- Rotation -
active: false
- Wind -
active: false
- Gravity -
active: false
- Tint -
colorsCount: 6
colors0: 1
colors1: 0.7
colors2: 0.2
colors3: 0.9
colors4: 0.1
colors5: 0
timelineCount: 2
timeline0: 0
timeline1: 0.7
- Transparency -
lowMin: 0
lowMax: 0
highMin: 0.8
highMax: 0.8
relative: false
scalingCount: 3
scaling0: 0
scaling1: 1
scaling2: 0
timelineCount: 3
timeline0: 0
timeline1: 0.15
timeline2: 1
- Options -
attached: false
continuous: true
aligned: false
additive: true
behind: false
premultipliedAlpha: false
spriteMode: single
- Image Paths -
/art/flame.png

sparks
- Delay -
active: true
lowMin: 400
lowMax: 400
- Duration -
lowMin: 100
lowMax: 100
- Count -
min: 12
max: 12
- Emission -
lowMin: 0
lowMax: 0
highMin: 0
highMax: 0
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Life -
lowMin: 0
lowMax: 0
highMin: 700
highMax: 900
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Life Offset -
active: false
- X Offset -
active: false
- Y Offset -
active: false
- Spawn Shape -
shape: point
- Spawn Width -
lowMin: 0
lowMax: 0
highMin: 0
highMax: 0
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Spawn Height -
lowMin: 0
lowMax: 0
highMin: 0
highMax: 0
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Scale -
lowMin: 0
lowMax: 0
highMin: 3
highMax: 6
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Velocity -
active: true
lowMin: 0
lowMax: 0
highMin: 90
highMax: 220
relative: false
scalingCount: 2
scaling0: 1
scaling1: 0.2
timelineCount: 2
timeline0: 0
timeline1: 1
- Angle -
active: true
lowMin: 0
lowMax: 0
highMin: 40
highMax: 140
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Rotation -
active: true
lowMin: 0
lowMax: 360
highMin: -180
highMax: 180
relative: true
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Wind -
active: false
- Gravity -
active: true
lowMin: 0
lowMax: 0
highMin: -160
highMax: -160
relative: false
scalingCount: 2
scaling0: 0
scaling1: 1
timelineCount: 2
timeline0: 0
timeline1: 1
- Tint -
colorsCount: 3
colors0: 1
colors1: 0.9
colors2: 0.5
timelineCount: 1
timeline0: 0
- Transparency -
lowMin: 0
lowMax: 0
highMin: 1
highMax: 1
relative: false
scalingCount: 3
scaling0: 1
scaling1: 1
scaling2: 0
timelineCount: 3
timeline0: 0
timeline1: 0.7
timeline2: 1
- Options -
attached: false
continuous: true
aligned: false
additive: true
behind: false
- Image Path -
c:\art\flame.png
